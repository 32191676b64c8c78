#include "core/training/folds.hpp"

#include <algorithm>

#include "core/methods/preparation/repeats.hpp"

namespace discern {
namespace {

using Run = std::span<const std::uint32_t>;

// The pieces of a class that must not be parted.
std::vector<Run> inseparable_runs(const TrainingSet& set, std::vector<std::uint32_t>& rows) {
  std::stable_sort(rows.begin(), rows.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return set.takes[a] < set.takes[b]; });
  std::vector<Run> runs;
  for (Run rest = rows; !rest.empty();) {
    std::size_t length = 1;
    while (length < rest.size() && set.takes[rest[length]] == set.takes[rest[0]]) ++length;
    const bool dominates = take_dominates(length, rows.size());
    for (std::size_t i = 0; i < (dominates ? length : 1); ++i) {
      runs.push_back(rest.subspan(i, dominates ? 1 : length));
    }
    rest = rest.subspan(length);
  }
  return runs;
}

}  // namespace

std::vector<Fold> make_folds(const TrainingSet& set, std::size_t count) {
  std::vector<std::size_t> fold_of_row(set.size(), count);
  for (std::vector<std::uint32_t>& rows : set.rows_by_class()) {
    if (rows.size() < 2) continue;
    // Each class starts at another fold, so that small classes do not all crowd the same ones.
    const std::size_t offset = set.classes[rows[0]];
    std::size_t dealt = 0;
    for (const Run run : inseparable_runs(set, rows)) {
      const std::size_t fold = (2 * dealt + run.size()) * count / (2 * rows.size());
      for (const std::uint32_t row : run) fold_of_row[row] = (fold + offset) % count;
      dealt += run.size();
    }
  }
  std::vector<Fold> folds;
  for (std::size_t f = 0; f < count; ++f) {
    Fold fold;
    for (std::uint32_t row = 0; row < set.size(); ++row) {
      (fold_of_row[row] == f ? fold.held_out : fold.kept).push_back(row);
    }
    if (!fold.held_out.empty()) folds.push_back(std::move(fold));
  }
  return folds;
}

}  // namespace discern
