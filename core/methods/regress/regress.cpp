#include "core/methods/regress/regress.hpp"

#include "core/methods/regress/exact_planes.hpp"
#include "core/methods/regress/observations.hpp"
#include "core/methods/regress/smooth_fit.hpp"
#include "core/numeric/kmeans.hpp"
#include "core/numeric/potentials.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

// A plane plus potentials, in the space of u. The last three have a row for each output.
struct Surfaces {
  Matrix centres;
  Matrix slopes;
  Matrix heights;  // of the potentials
  Eigen::VectorXf biases;

  [[nodiscard]] Matrix at(const Matrix& u) const {
    Matrix values = times_transposed(potentials(u, centres), heights);
    add_times_transposed(u, slopes, values);
    return values.rowwise() + biases.transpose();
  }
};

// Each output has its exact plane, or else the next of the smooth fits.
Surfaces surfaces_of(const SmoothFit& fit, const std::vector<std::optional<Row>>& planes) {
  const Index outputs = std::ssize(planes);
  Surfaces surfaces{fit.centres, Matrix(outputs, fit.centres.cols()),
                    Matrix::Zero(outputs, fit.centres.rows()), Eigen::VectorXf::Zero(outputs)};
  for (Index j = 0, next = 0; j < outputs; ++j) {
    if (const std::optional<Row>& plane = planes[j]) {
      surfaces.slopes.row(j) = plane->cwiseQuotient(fit.covariance.factors);
      continue;
    }
    const Row weights = fit.weights.row(next++);
    surfaces.heights.row(j) = weights;
    surfaces.slopes.row(j) = fit.covariance.slope * weights.lazyProduct(fit.centres);
    surfaces.biases[j] = weights.sum();
  }
  return surfaces;
}

// For each of the given rows of u, the distance to the nearest other row.
Eigen::ArrayXf gaps_around(const Matrix& u, const Rows& rows, const Stop& stop) {
  Eigen::ArrayXf gaps(rows.size());
  for (Index i = 0; i < gaps.size(); ++i) {
    stop.check();
    Eigen::VectorXf squares = (u.rowwise() - u.row(rows[i])).rowwise().squaredNorm();
    squares[rows[i]] = HUGE_VALF;
    gaps[i] = std::sqrt(squares.minCoeff());
  }
  return gaps;
}

// Narrow potentials that make up what the smooth fit misses at each pose.
struct Corrections {
  Matrix centres;
  Eigen::VectorXf sharpness;
  Matrix heights;  // a row for each output
};

Corrections corrections_at(const Rows& rows, const Matrix& u, const Matrix& y,
                           const Surfaces& surfaces, float radius, const Stop& stop) {
  if (rows.empty()) return {Matrix(0, u.cols()), {}, Matrix(y.cols(), 0)};
  const Matrix poses = gather_rows(u, rows);
  // Any narrower, and single precision could not place them.
  const float narrowest = std::max(0.005F * radius, 2e-4F);
  const Eigen::ArrayXf widths = (0.6F * gaps_around(u, rows, stop)).max(narrowest);
  const Eigen::VectorXf sharpness = widths.square().inverse();
  Matrix values(poses.rows(), poses.rows());
  for (Index i = 0; i < poses.rows(); ++i) {
    const Row squares = (poses.rowwise() - poses.row(i)).rowwise().squaredNorm().transpose();
    values.row(i) = (-squares.cwiseProduct(sharpness.transpose())).array().max(-30).exp();
  }
  // The ridge lets two poses in one place meet halfway.
  Matrix gram = 1e-3F * Matrix::Identity(poses.rows(), poses.rows());
  add_lower_gram(values, gram);
  Matrix sums = Matrix::Zero(poses.rows(), y.cols());
  add_transposed_times(values, gather_rows(y, rows) - surfaces.at(poses), sums);
  return {poses, sharpness, solve_positive(gram, sums, stop).transpose()};
}

// Around each held pose, as wide as its frames strayed, so that holding it again sounds steady.
Grid<float> plateaus_of(const Observations& seen, const Matrix& u, const Covariance& covariance,
                        const Stop& stop) {
  if (std::ssize(seen.poses) > most_poses) return {0, static_cast<std::size_t>(u.cols() + 1)};
  const Eigen::ArrayXf strays = covariance.mapped(seen.jitter).rowwise().norm();
  Matrix plateaus(seen.poses.size(), u.cols() + 1);
  plateaus.leftCols(u.cols()) = gather_rows(u, seen.poses);
  plateaus.col(u.cols()) = (4 * strays).min(gaps_around(u, seen.poses, stop) / 2);
  return to_grid(plateaus);
}

// Twice the widest hole between the examples, as the midpoints of pairs of them show it.
float familiar_reach(const Matrix& u, const Matrix& centres, float radius, unsigned seed,
                     const Stop& stop) {
  std::mt19937 random(seed);
  const Matrix ends = gather_rows(u, sample_of(first_rows(u.rows()), 16, random));
  Matrix middles(ends.rows() * (ends.rows() + 1) / 2, u.cols());
  for (Index i = 0, next = 0; i < ends.rows(); ++i) {
    for (Index j = 0; j <= i; ++j) middles.row(next++) = (ends.row(i) + ends.row(j)) / 2;
  }
  const std::vector<std::int32_t> nearest = nearest_centres(middles, centres, stop);
  float hole = radius / 4;
  for (Index i = 0; i < middles.rows(); ++i)
    hole = std::max(hole, (middles.row(i) - centres.row(nearest[i])).norm());
  return 2 * hole;
}

}  // namespace

RegressionModelPtr fit_regression(const Dataset& examples, unsigned seed, Effort effort,
                                  const Stop& stop) {
  const Observations seen(examples, stop);
  const std::vector<std::optional<Row>> planes = exact_planes(seen, stop);
  Matrix curved(seen.size(), std::ranges::count(planes, false, &std::optional<Row>::has_value));
  for (Index j = 0, next = 0; j < seen.y.cols(); ++j) {
    if (!planes[j]) curved.col(next++) = seen.y.col(j);
  }
  const SmoothFit fit = fit_smooth(seen.x, curved, seen.takes, seed, effort, stop);
  const Surfaces surfaces = surfaces_of(fit, planes);

  const Matrix u = fit.covariance.mapped(seen.x);
  const float radius = u.isZero(0) ? 0.5F : u.rowwise().norm().maxCoeff();
  Rows poses = seen.size() <= most_poses ? first_rows(seen.size()) : seen.poses;
  if (curved.cols() == 0 || std::ssize(poses) > most_poses) poses.clear();
  const Corrections corrections = corrections_at(poses, u, seen.y, surfaces, radius, stop);

  Matrix places(fit.centres.rows() + corrections.centres.rows(), u.cols() + 1);
  places << fit.centres, Matrix::Ones(fit.centres.rows(), 1), corrections.centres,
      corrections.sharpness;
  Matrix weights(seen.y.cols(), u.cols() + places.rows() + 1);
  weights << surfaces.slopes, surfaces.heights, corrections.heights, surfaces.biases;
  RegressionModel::Spec spec{.inputs = seen.inputs,
                             .outputs = seen.outputs,
                             .potentials = to_grid(places),
                             .centres = static_cast<std::size_t>(fit.centres.rows()),
                             .weights = to_grid(weights),
                             .plateaus = plateaus_of(seen, u, fit.covariance, stop),
                             .reach = familiar_reach(u, fit.centres, radius, seed, stop)};
  for (Index f = 0; f < u.cols(); ++f) spec.inputs[f].factor *= fit.covariance.factors[f];
  return std::make_shared<const RegressionModel>(std::move(spec));
}

double regression_work(const Dataset& examples, Effort effort) {
  const auto numbers = static_cast<double>(examples.size() * (examples.width() + 8));
  return 30 * numbers +
         smooth_fit_work(static_cast<Index>(examples.size()),
                         static_cast<Index>(std::max<std::size_t>(1, examples.inputs())),
                         static_cast<Index>(examples.outputs()), effort);
}

}  // namespace discern
