#include "core/methods/forest/tree_grower.hpp"

namespace discern {

TreeGrower::TreeGrower(const Grid<float>& columns, std::mt19937& random, const Stop& stop)
    : columns_(columns),
      random_(random),
      stop_(stop),
      tries_(static_cast<std::size_t>(std::lround(std::sqrt(columns.rows())))),
      features_(first_rows(columns.rows())) {}

void TreeGrower::grow(Rows rows, std::vector<Run> runs, TreeList& trees) {
  rows_ = std::move(rows);
  runs_ = std::move(runs);
  upper_rows_.resize(rows_.size());
  values_.resize(rows_.size());
  best_values_.resize(rows_.size());
  branches_ = {
      {0, static_cast<std::uint32_t>(rows_.size()), 0, static_cast<std::uint32_t>(runs_.size())}};
  // NOLINTNEXTLINE(modernize-loop-convert): divide() adds to the branches
  for (std::size_t i = 0; i < branches_.size(); ++i) {
    const Branch branch = branches_[i];
    const Split split = branch.run_count > 1 ? best_split(branch) : Split{};
    if (split.feature < 0) {
      trees.nodes.push_back(-1 - leaf_class(branch));
      continue;
    }
    trees.nodes.push_back(split.feature);
    trees.thresholds.push_back(split.threshold);
    divide(branch, split.threshold);
  }
  trees.starts.push_back(static_cast<std::uint32_t>(trees.nodes.size()));
}

TreeGrower::Split TreeGrower::best_split(const Branch& branch) {
  const std::uint32_t* rows = &rows_[branch.first_row];
  // Any split parts two rows perfectly.
  std::size_t tries = branch.size == 2 ? 1 : tries_;
  Split best;
  float best_purity = -1;
  for (std::size_t i = 0; i < features_.size() && tries > 0; ++i) {
    stop_.check();
    const std::uint64_t left = features_.size() - i;
    std::swap(features_[i], features_[i + (random_() * left >> 32U)]);
    const float* column = columns_.row(features_[i]).data();
    float least = HUGE_VALF;
    float most = -HUGE_VALF;
    for (std::size_t row = 0; row < branch.size; ++row) {
      const float value = values_[row] = column[rows[row]];
      least = std::min(least, value);
      most = std::max(most, value);
    }
    if (!(least < most)) continue;
    --tries;
    const float drawn = least + uniform() * (most - least);
    const float threshold = drawn < most ? drawn : least;
    if (const float tried = purity(branch, threshold); tried > best_purity) {
      best_purity = tried;
      best = {static_cast<std::int32_t>(features_[i]), threshold};
      values_.swap(best_values_);
    }
  }
  return best;
}

// The node's weight, less the weighted Gini impurity of both sides.
float TreeGrower::purity(const Branch& branch, float threshold) const {
  float lower = 0;
  float upper = 0;
  float lower_squares = 0;
  float upper_squares = 0;
  const float* value = values_.data();
  for (const Run& run : runs_of(branch)) {
    std::uint32_t above = 0;
    for (const float* end = value + run.size; value < end; ++value)
      above += static_cast<std::uint32_t>(*value > threshold);
    const float own_lower = run.row_weight * static_cast<float>(run.size - above);
    const float own_upper = run.row_weight * static_cast<float>(above);
    lower += own_lower;
    upper += own_upper;
    lower_squares += own_lower * own_lower;
    upper_squares += own_upper * own_upper;
  }
  return lower_squares / lower + upper_squares / upper;
}

// Rows keep their order, so each class stays in one run and columns are read forwards.
void TreeGrower::divide(const Branch& branch, float threshold) {
  std::uint32_t* rows = &rows_[branch.first_row];
  const auto lower_runs = static_cast<std::uint32_t>(runs_.size());
  std::uint32_t lower = 0;
  std::uint32_t upper = 0;
  upper_runs_.clear();
  for (std::uint32_t r = 0; r < branch.run_count; ++r) {
    const Run run = runs_[branch.first_run + r];
    const std::uint32_t upper_before = upper;
    for (std::uint32_t i = lower + upper, end = i + run.size; i < end; ++i) {
      const auto is_above = static_cast<std::uint32_t>(best_values_[i] > threshold);
      rows[lower] = upper_rows_[upper] = rows[i];
      lower += 1 - is_above;
      upper += is_above;
    }
    const std::uint32_t above = upper - upper_before;
    if (above < run.size) runs_.push_back({run.class_index, run.size - above, run.row_weight});
    if (above > 0) upper_runs_.push_back({run.class_index, above, run.row_weight});
  }
  std::copy_n(upper_rows_.begin(), upper, rows + lower);
  const auto upper_runs = static_cast<std::uint32_t>(runs_.size());
  runs_.insert(runs_.end(), upper_runs_.begin(), upper_runs_.end());
  branches_.push_back({branch.first_row, lower, lower_runs, upper_runs - lower_runs});
  branches_.push_back({branch.first_row + lower, upper, upper_runs,
                       static_cast<std::uint32_t>(upper_runs_.size())});
}

// Where equal rows differ in class, one is drawn by weight, so that the votes keep their shares.
std::int32_t TreeGrower::leaf_class(const Branch& branch) {
  std::int32_t drawn = 0;
  float total = 0;
  for (const Run& run : runs_of(branch)) {
    const float weight = run.row_weight * static_cast<float>(run.size);
    if (total == 0 || uniform() * (total + weight) < weight) drawn = run.class_index;
    total += weight;
  }
  return drawn;
}

}  // namespace discern
