#include "core/methods/catalogue.hpp"
#include "core/methods/potential/potential_model.hpp"
#include "core/methods/preparation/class_clusters.hpp"
#include "core/methods/preparation/metric.hpp"
#include "core/numeric/potentials.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

// A row for each example, which is 1 in its class's column.
Matrix targets_of(std::span<const std::int32_t> classes, std::size_t class_count) {
  Matrix targets =
      Matrix::Zero(static_cast<Index>(classes.size()), static_cast<Index>(class_count));
  for (Index i = 0; i < targets.rows(); ++i) targets(i, classes[i]) = 1;
  return targets;
}

// Minimises Σ_i weight_i |φ(u_i) W - target_i|² + ridge · trace(Wᵀ K W), where K holds the centres'
// potentials at each other. The penalty measures how rough the functions are.
Matrix fit_weights(const Matrix& u, const TrainingSet& set, const Matrix& centres, float ridge,
                   const Stop& stop) {
  Matrix system(centres.rows(), centres.rows());
  in_row_blocks(centres.rows(), stop, [&](Index first, Index count) {
    system.middleRows(first, count) = potentials(centres.middleRows(first, count), centres);
  });
  if (centres.rows() == u.rows()) {  // every example is a centre, and K cancels from the equations
    system.diagonal().array() += ridge / as_column(set.weights).array();
    return solve_positive(system, targets_of(set.classes, set.class_count()), stop);
  }
  system *= ridge;
  Matrix sums = Matrix::Zero(centres.rows(), static_cast<Index>(set.class_count()));
  in_row_blocks(u.rows(), stop, [&](Index first, Index count) {
    const Eigen::VectorXf roots = as_column(set.weights).segment(first, count).cwiseSqrt();
    const Matrix rows = roots.asDiagonal() * potentials(u.middleRows(first, count), centres);
    add_lower_gram(rows, system);
    for (Index i = 0; i < count; ++i)
      sums.col(set.classes[first + i]) += roots[i] * rows.row(i).transpose();
  });
  return solve_positive(system, sums, stop);
}

Matrix choose_centres(const Matrix& u, const TrainingSet& set, const Settings& settings,
                      const Stop& stop) {
  const auto most = settings.as<std::size_t>(param::centres);
  if (set.size() <= most) return u;
  // What small classes cannot use of an equal share goes to the others.
  const auto total = [&](std::size_t each) {
    std::size_t sum = 0;
    for (const std::size_t count : set.counts) sum += std::min(count, each);
    return sum;
  };
  std::size_t each = 1;
  while (total(each + 1) <= most) ++each;
  std::mt19937 random(settings.as<unsigned>(param::seed));
  const Matrix centres = cluster_classes(u, set, each, random, stop).centres;
  return gather_rows(centres, thinned(first_rows(centres.rows()), most));
}

CalibratedModel fit_potential(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& start = metric_of(set, settings, stop);
  Matrix u = start.apply(as_matrix(set.x), stop);
  const Row mean = group_means(u, {}, 1).cast<float>();
  const float spread = std::sqrt((u.rowwise() - mean).squaredNorm() / static_cast<float>(u.rows()));
  const float factor = spread > 0 ? 1 / (spread * static_cast<float>(settings[param::width])) : 1;
  u *= factor;

  const Matrix centres = choose_centres(u, set, settings, stop);
  ExactMatrix weights =
      ExactMatrix::Zero(static_cast<Index>(set.class_count()), centres.rows() + 1);
  weights.leftCols(centres.rows()) =
      fit_weights(u, set, centres, static_cast<float>(settings[param::regularize]), stop)
          .transpose()
          .cast<double>();
  PotentialModel::Spec spec{
      start.transform(), to_grid(planes_of_prototypes(centres.cast<double>())), to_grid(weights)};
  for (double& value : spec.space.rows.values) value *= factor;
  // The functions aim at 1 for the right class and 0 for the others.
  return {std::make_shared<PotentialModel>(std::move(spec)), 8};
}

Candidates potential_candidates(const Settings& settings, const Shape& shape) {
  Candidates candidates = vary(each_scale(potential_method, settings), param::centres, {800});
  candidates = vary(candidates, param::width, {0.7, 0.35, 1.4});
  return vary(candidates, param::regularize,
              shape.examples > 2000 ? std::vector{0.03} : std::vector{0.1, 0.01});
}

double potential_work(const Shape& shape, const Settings& settings) {
  const auto rows = static_cast<double>(shape.examples);
  const double centres = std::min(rows, settings[param::centres]);
  const double solving =
      10'000 + centres * centres *
                   (5 + 0.02 * centres + 0.1 * static_cast<double>(shape.features + shape.classes));
  const double summing =
      rows > centres ? rows * centres * (3 + 0.02 * centres) +
                           clustering_work(shape, centres / static_cast<double>(shape.classes))
                     : 0;
  return 2 * metric_work(shape, settings) + solving + summing;
}

constexpr std::array potential_parameters{&param::centres, &param::width, &param::regularize};

}  // namespace

constinit const Method potential_method{.name = "potential",
                                        .parameters = potential_parameters,
                                        .candidates = potential_candidates,
                                        .fit = fit_potential,
                                        .work = potential_work};

}  // namespace discern
