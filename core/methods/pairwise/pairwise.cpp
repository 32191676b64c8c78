#include "core/methods/catalogue.hpp"
#include "core/methods/linear/linear_solver.hpp"
#include "core/methods/pairwise/pairs.hpp"
#include "core/methods/pairwise/pairwise_model.hpp"
#include "core/methods/planes/plane_family.hpp"

namespace discern {
namespace {

// Each plane sees the examples of its two classes alone.
CalibratedModel fit_pairwise(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const LinearSolver solver(settings, metric, stop);
  const Matrix x = metric.apply(as_matrix(set.x), stop, 1);
  const std::vector<std::vector<std::uint32_t>> rows = set.rows_by_class();
  const std::vector<Pair> pairs = all_pairs(set.class_count());
  ExactMatrix planes(pairs.size(), x.cols());
  for (Index p = 0; p < planes.rows(); ++p) {
    planes.row(p) =
        solver.separate(x, set.weights, rows[pairs[p].positive], rows[pairs[p].negative])
            .cast<double>();
  }
  PairwiseModel::Spec spec{set.class_count(), metric.fold_into(planes),
                           std::vector<std::uint8_t>(planes.rows(), 1)};
  return {std::make_shared<PairwiseModel>(std::move(spec)), solver.sharpness()};
}

ModelPtr assemble_pairwise(PlaneParts parts) {
  const std::size_t pairs = PairwiseModel::pair_count(parts.classes.size());
  PairwiseModel::Spec spec{parts.classes.size(),
                           Grid<double>(pairs, parts.planes.at(0).weights.size()),
                           std::vector<std::uint8_t>(pairs)};
  for (const Plane& plane : parts.planes) {
    const auto [earlier, later] = std::minmax(plane.first, plane.second);
    const std::size_t pair = PairwiseModel::pair_index(earlier, later);
    const double sign = earlier == plane.first ? 1 : -1;
    std::transform(plane.weights.begin(), plane.weights.end(), spec.planes.row(pair).begin(),
                   [sign](double weight) { return sign * weight; });
    spec.is_set[pair] = 1;
  }
  return std::make_shared<PairwiseModel>(std::move(spec));
}

Candidates pairwise_candidates(const Settings& settings, const Shape& /*shape*/) {
  return LinearSolver::candidates(pairwise_method, settings);
}

double pairwise_work(const Shape& shape, const Settings& settings) {
  const Shape pair{2 * shape.examples / shape.classes, shape.features, 2};
  return metric_work(shape, settings) +
         static_cast<double>(PairwiseModel::pair_count(shape.classes)) *
             LinearSolver::work(pair, settings);
}

constexpr PlaneFamily pairwise_planes{PlaneForm::label_pair, planes_of<PairwiseModel>,
                                      assemble_pairwise};

}  // namespace

constinit const Method pairwise_method{.name = "pairwise",
                                       .parameters = LinearSolver::parameters,
                                       .candidates = pairwise_candidates,
                                       .fit = fit_pairwise,
                                       .work = pairwise_work,
                                       .most_classes = limits::paired_classes,
                                       .planes = &pairwise_planes};

}  // namespace discern
