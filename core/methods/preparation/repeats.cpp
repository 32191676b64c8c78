#include "core/methods/preparation/repeats.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <string_view>

#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

// Fewer rows cannot show whether they follow from each other.
constexpr std::size_t least_rows_to_judge = 10;

// Independent rows differ from their neighbours as much as from any other (von Neumann's ratio is
// 1). Frames of a movement differ far less, and those of a held pose hardly differ at all.
bool is_one_observation(const TrainingSet& set, const Rows& rows, const Eigen::ArrayXd& spreads) {
  const Matrix x = gather_rows(as_matrix(set.x), rows);
  const Eigen::ArrayXd variances = feature_variances(x);
  const Eigen::ArrayXd steps = (x.bottomRows(x.rows() - 1) - x.topRows(x.rows() - 1))
                                   .cast<double>()
                                   .array()
                                   .square()
                                   .colwise()
                                   .mean();
  const auto varying = static_cast<double>((variances > 0).count());
  const double neighbours = (variances > 0).select(steps / (2 * variances), 0).sum();
  const double tightness = (variances > 0).select(variances / spreads, 0).sum();
  return neighbours <= 0.5 * varying || tightness <= 1e-3 * varying;
}

}  // namespace

Rows first_alike(const TrainingSet& set, const Stop& stop) {
  const auto bytes_of = [&set](std::uint32_t row) {
    return std::string_view(reinterpret_cast<const char*>(set.x.row(row).data()),
                            set.x.row(row).size_bytes());
  };
  // Open addressing, since a map would allocate for each row.
  constexpr std::uint32_t vacant = UINT32_MAX;
  Rows slots(std::bit_ceil(2 * set.size()), vacant);
  Rows firsts(set.size());
  for (std::uint32_t row = 0; row < set.size(); ++row) {
    stop.check();
    std::size_t slot = std::hash<std::string_view>()(bytes_of(row)) & (slots.size() - 1);
    while (slots[slot] != vacant && bytes_of(slots[slot]) != bytes_of(row)) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] == vacant) slots[slot] = row;
    firsts[row] = slots[slot];
  }
  return firsts;
}

Rows link_copies(TrainingSet& set, const Stop& stop) {
  const Rows firsts = first_alike(set, stop);
  std::vector<bool> is_contested(set.size());
  for (std::uint32_t row = 0; row < set.size(); ++row) {
    if (set.classes[row] != set.classes[firsts[row]]) is_contested[firsts[row]] = true;
    set.takes[row] = set.takes[firsts[row]];
  }
  Rows kept = first_rows(set.size());
  std::erase_if(
      kept, [&](std::uint32_t row) { return firsts[row] != row && !is_contested[firsts[row]]; });
  return kept;
}

void find_lone_classes(TrainingSet& set, const Stop& stop) {
  set.is_lone.clear();
  Eigen::ArrayXd spreads;
  for (Rows& rows : set.rows_by_class()) {
    stop.check();
    const std::size_t size = rows.size();
    const ExampleId take = set.takes[rows[size / 2]];
    std::erase_if(rows, [&](std::uint32_t row) { return set.takes[row] != take; });
    const bool is_one_take =
        rows.size() >= least_rows_to_judge && take_dominates(rows.size(), size);
    if (is_one_take && spreads.size() == 0) spreads = feature_variances(as_matrix(set.x));
    set.is_lone.push_back(size == 1 || (is_one_take && is_one_observation(set, rows, spreads)));
  }
}

}  // namespace discern
