#include "core/methods/preparation/wild_values.hpp"

#include <algorithm>

#include "core/base/order_statistics.hpp"
#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

struct Interval {
  float low = HUGE_VALF;
  float high = -HUGE_VALF;

  void include(const Interval& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

// Of each feature, over all rows.
struct FeatureSummary {
  Eigen::ArrayXf lows;
  Eigen::ArrayXf highs;
  Eigen::ArrayXd means;
  Eigen::ArrayXd variances;
};

FeatureSummary summary_of(const TrainingSet& set, const Stop& stop) {
  const Eigen::Map<const Matrix> x = as_matrix(set.x);
  FeatureSummary summary{x.row(0).transpose(), x.row(0).transpose(),
                         group_means(x, {}, 1).row(0).transpose(), feature_variances(x)};
  for (Index i = 0; i < x.rows(); ++i) {
    stop.check();
    const auto row = x.row(i).transpose().array();
    summary.lows = summary.lows.min(row);
    summary.highs = summary.highs.max(row);
  }
  return summary;
}

// Leaves out a few at each end, where there are enough to tell which are the odd ones.
Interval bulk_of(std::vector<float>& values) {
  const std::size_t trimmed = values.size() < 3 ? 0 : 1 + values.size() / 50;
  return {nth_value(values, trimmed), nth_value(values, values.size() - 1 - trimmed)};
}

// The bulk of every class counts as sound, so a small class that lies far out is no glitch.
void mend_feature(TrainingSet& set, const std::vector<Rows>& rows_by_class, std::size_t feature) {
  Interval sound;
  std::vector<float> medians;
  std::vector<float> all;
  for (const Rows& rows : rows_by_class) {
    std::vector<float> values;
    values.reserve(rows.size());
    for (const std::uint32_t row : rows) values.push_back(set.x.row(row)[feature]);
    sound.include(bulk_of(values));
    medians.push_back(median_of(values));
    all.insert(all.end(), values.begin(), values.end());
  }
  sound.include(bulk_of(all));
  // Among few values, a wide gap comes about by chance.
  const float reach = (sound.high - sound.low) * (2 + 200 / static_cast<float>(set.size()));
  if (!(reach > 0)) return;
  for (std::uint32_t row = 0; row < set.size(); ++row) {
    float& value = set.x.row(row)[feature];
    const float excess = std::max(sound.low - value, value - sound.high) / reach;
    if (excess <= 1) continue;
    value = medians[set.classes[row]];
    set.glitches[row] = std::max(set.glitches[row], excess);
  }
}

// Whether the class means differ by more than chance would make them.
Eigen::Array<bool, Eigen::Dynamic, 1> tell_classes_apart(const TrainingSet& set,
                                                         const FeatureSummary& summary) {
  const ExactMatrix means = group_means(as_matrix(set.x), set.classes, set.class_count());
  Eigen::ArrayXd between = Eigen::ArrayXd::Zero(means.cols());
  for (Index c = 0; c < means.rows(); ++c) {
    between += static_cast<double>(set.counts[c]) *
               (means.row(c).transpose().array() - summary.means).square();
  }
  // For noise, this ratio is about a chi-square with one degree fewer than there are classes.
  const auto degrees = static_cast<double>(set.class_count() - 1);
  const double chance =
      std::min(degrees + 4 * std::sqrt(2 * degrees), 0.5 * static_cast<double>(set.size()));
  return between > chance * summary.variances;
}

}  // namespace

void mend_glitches(TrainingSet& set, const Stop& stop) {
  if (set.size() < 4) return;
  const FeatureSummary summary = summary_of(set, stop);
  // Most features have no value so many deviations out, and need no closer look.
  const double suspicious = std::min(5.0, 0.5 * std::sqrt(static_cast<double>(set.size())));
  std::vector<Rows> rows_by_class;
  for (Index f = 0; f < summary.means.size(); ++f) {
    stop.check();
    const double furthest =
        std::max(summary.means[f] - summary.lows[f], summary.highs[f] - summary.means[f]);
    if (furthest <= suspicious * std::sqrt(summary.variances[f])) continue;
    if (rows_by_class.empty()) rows_by_class = set.rows_by_class();
    mend_feature(set, rows_by_class, f);
  }
}

FeatureLimits limits_of(const TrainingSet& set, const Stop& stop) {
  const FeatureSummary summary = summary_of(set, stop);
  const auto informative = tell_classes_apart(set, summary);
  // Few observations understate the range, and among many features some understate it badly.
  const auto observations = static_cast<double>(std::max<std::size_t>(2, set.observations()));
  const double margin = 0.15 + 3 / observations;
  const double allowance = std::pow(static_cast<double>(set.width()), 1 / (observations - 1));

  const std::size_t size = (set.width() + 3) / 4 * 4;
  FeatureLimits limits{std::vector(size, -HUGE_VALF), std::vector(size, HUGE_VALF),
                       std::vector(size, 1.0F), std::vector(size, NAN)};
  for (Index f = 0; f < summary.means.size(); ++f) {
    const double range = double{summary.highs[f]} - summary.lows[f];
    if (!(range > 0)) continue;  // the metric leaves it out
    limits.lows[f] = static_cast<float>(summary.lows[f] - margin * range);
    limits.highs[f] = static_cast<float>(summary.highs[f] + margin * range);
    limits.units[f] =
        static_cast<float>(allowance * std::max(std::sqrt(summary.variances[f]), range / 8));
    if (!informative[f]) limits.stand_ins[f] = static_cast<float>(summary.means[f]);
  }
  return limits;
}

}  // namespace discern
