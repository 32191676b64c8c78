#include "core/formats/csv/csv_series.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"

namespace discern {

bool is_wekinator_series(std::string_view csv, const CsvHead& head) {
  const CsvRow& first = head.examples.front();
  const Real channels = number_in(first.cell(0)).value_or(0);
  if (channels < 1 || channels > limits::features || channels != std::trunc(channels)) return false;
  const auto width = static_cast<std::size_t>(channels);
  const auto is_movement = [&](const CsvRow& row) {
    const std::optional<Real> label = number_in(row.cell(1));
    return row.cell(0) == first.cell(0) && label && *label == std::trunc(*label) &&
           row.cells.size() >= 2 + 2 * width && (row.cells.size() - 2) % width == 0 &&
           std::ranges::none_of(row.cells, is_word);
  };
  const bool is_ragged = std::ranges::any_of(
      head.examples, [&](const CsvRow& row) { return row.cells.size() != first.cells.size(); });
  const bool is_under_comment =
      csv.starts_with('#') && (!head.header || head.header->cells.size() != head.width);
  return (is_ragged || is_under_comment) && std::ranges::all_of(head.examples, is_movement);
}

bool is_padded_series(const CsvHead& head) {
  const auto is_padding = [](std::string_view cell) { return spells(cell, "nan"); };
  std::ptrdiff_t longest_padding = 0;
  for (const CsvRow& row : head.examples) {
    const auto padding = std::ranges::find_if(row.cells, is_padding);
    if (!std::all_of(padding, row.cells.end(), is_padding)) return false;
    longest_padding = std::max(longest_padding, row.cells.end() - padding);
  }
  return !head.header && longest_padding > 1;
}

}  // namespace discern
