// The constants were chosen on training examples that were left untaught.
#include "core/training/lone_classes.hpp"

#include "core/numeric/algebra.hpp"

namespace discern {
namespace {

constexpr double prior_observations = 8;  // that the guess at a variance counts for
constexpr double gap_share = 1.29;        // of the distance between neighbouring classes
constexpr double own_gap_weight = 0.5;    // a class's own gap, against the mean of all
constexpr double length_share = 0.75;     // of an only class's distance from zero
constexpr double spread_share = 2;        // of the distance between two takes of another class

Eigen::ArrayXd centre_of(const TrainingSet& set) {
  return Eigen::Map<const Eigen::Array<Real, Eigen::Dynamic, 1>>(set.centre.data(),
                                                                 static_cast<Index>(set.width()))
      .cast<double>();
}

// Among a few observations, some features hardly vary by chance. So each leans on what the others
// suggest: that it varies as much as they do, unless that is too much for the size of its values.
Eigen::ArrayXd guessed_variances(const TrainingSet& set) {
  if (set.class_count() == 1) return Eigen::ArrayXd::Ones(static_cast<Index>(set.width()));
  const Eigen::ArrayXd variances = feature_variances(as_matrix(set.x));
  const Eigen::ArrayXd means = group_means(as_matrix(set.x), {}, 1).row(0).transpose();
  const Eigen::ArrayXd squares = (means + centre_of(set)).square() + variances;
  const double relative = (squares > 0).select(variances / squares, 0).mean();
  const Eigen::ArrayXd prior = (relative * squares).min(variances.mean());
  return variances + prior * prior_observations / static_cast<double>(set.class_count() - 1);
}

// With no other class, only the size of the numbers gives a scale.
double radius_by_length(const NoveltyDetector& detector, const TrainingSet& set,
                        const ExactMatrix& means) {
  simd::Buffer zeros(simd::room_for(set.width()));
  simd::Buffer mapped(detector.scratch_size());
  std::ranges::transform(set.centre, zeros.begin(), [](Real c) { return static_cast<float>(-c); });
  detector.space.apply(zeros.data(), mapped.data());
  const double length =
      (Eigen::Map<const Row>(mapped.data(), means.cols()).cast<double>() - means.row(0)).norm();
  return length > 0 ? length_share * length : 1;
}

}  // namespace

NoveltyDetector detector_of_lone_classes(const TrainingSet& set, const Stop& stop) {
  const Eigen::ArrayXd variances = guessed_variances(set);
  const Row factors = (variances > 1e-36).select(variances.rsqrt(), 0).cast<float>().transpose();
  Grid<double> rows;
  for (const float factor : factors) rows.add_row(std::array<double, 2>{factor, 0});
  const Matrix points = as_matrix(set.x).array().rowwise() * factors.array();
  return {Transform({std::move(rows), false}),
          Neighbours({points.data(), set.x.values.size()}, set.classes, stop)};
}

std::vector<float> guessed_radii(const NoveltyDetector& detector, const TrainingSet& set,
                                 bool calibrated, const Stop& stop) {
  std::vector<float> radii(set.class_count());
  if (calibrated && std::ranges::find(set.is_lone, true) == set.is_lone.end()) return radii;
  const Grid<float> points = detector.examples.points();
  const ExactMatrix means = group_means(as_matrix(points), set.classes, set.class_count());

  Eigen::ArrayXd gaps(means.rows());  // to the nearest other class
  for (Index c = 0; c < means.rows(); ++c) {
    stop.check();
    const Eigen::ArrayXd all = (means.rowwise() - means.row(c)).rowwise().norm();
    gaps[c] = (all > 0).select(all, HUGE_VAL).minCoeff();
  }
  Eigen::ArrayXd guesses =
      Eigen::ArrayXd::Constant(gaps.size(), radius_by_length(detector, set, means));
  if (gaps.allFinite())
    guesses = gap_share * (own_gap_weight * gaps + (1 - own_gap_weight) * gaps.mean());

  // Classes that are not lone show how far apart two takes lie.
  double squares = 0;
  double degrees = 0;
  for (std::size_t row = 0; row < set.size(); ++row) {
    const std::int32_t c = set.classes[row];
    if (set.is_lone[c]) continue;
    squares += (as_matrix(points).row(static_cast<Index>(row)).cast<double>() - means.row(c))
                   .squaredNorm();
    degrees += 1 - 1 / static_cast<double>(set.counts[c]);
  }
  if (calibrated) guesses = guesses.min(spread_share * std::sqrt(2 * squares / degrees));

  for (std::size_t c = 0; c < radii.size(); ++c) {
    if (set.is_lone[c] || !calibrated)
      radii[c] = std::max(1e-36F, static_cast<float>(std::pow(guesses[static_cast<Index>(c)], 2)));
  }
  return radii;
}

}  // namespace discern
