#include "core/training/imagined_takes.hpp"

namespace discern {
namespace {

constexpr std::size_t enough_varied_rows = 8;
// Where nothing shows how takes differ, half of each feature's variance is taken to lie within a
// class, as in the Metric, so that two takes differ by one deviation. Real takes also stray along
// the way to other classes, by about this share of it.
constexpr float pull_share = 0.45F;

}  // namespace

ImaginedTakes::ImaginedTakes(const TrainingSet& set) : set_(set) {
  if (std::ranges::find(set.is_lone, true) == set.is_lone.end()) return;
  for (std::uint32_t row = 0; row < set.size(); ++row) {
    if (!set.is_lone[set.classes[row]]) varied_rows_.push_back(row);
  }
  means_ = group_means(as_matrix(set.x), set.classes, set.class_count()).cast<float>();
  deviations_ = feature_variances(as_matrix(set.x)).sqrt().cast<float>().transpose();
}

Row ImaginedTakes::offset(Index class_index) {
  // Other classes show how takes differ. The taught take is as far off as the new one.
  if (varied_rows_.size() >= enough_varied_rows) {
    const auto residual = [this] {
      const std::uint32_t row = varied_rows_[random_() % varied_rows_.size()];
      return Row(as_matrix(set_.x).row(row) - means_.row(set_.classes[row]));
    };
    const Row first = residual();
    return first - residual();
  }
  std::normal_distribution<float> normal;
  const auto others = static_cast<std::size_t>(means_.rows() - 1);
  const Index other = (class_index + 1 + static_cast<Index>(random_() % others)) % means_.rows();
  Row shift = pull_share * normal(random_) * (means_.row(other) - means_.row(class_index));
  for (Index f = 0; f < shift.size(); ++f) shift[f] += normal(random_) * deviations_[f];
  return shift;
}

}  // namespace discern
