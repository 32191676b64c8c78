#include "core/formats/movements/frame_columns.hpp"

#include <algorithm>
#include <array>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/csv/csv_bookkeeping.hpp"
#include "core/formats/movements/frame_times.hpp"

namespace discern {
namespace {

std::string name_of_column(const CsvHead& head, std::size_t column) {
  return head.header ? name_in(head.header->cell(column)) : "";
}

// Empty where an apostrophe keeps the name from meaning anything.
std::string telling_name(const CsvHead& head, std::size_t column) {
  return head.header && head.header->cell(column).starts_with('\'') ? ""
                                                                    : name_of_column(head, column);
}

bool names_frame_times(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  const bool is_short_name =
      words.size() <= 2 && !words.empty() &&
      (words.size() == 1 ? words[0] != "s" : words[0] == "t" || words[0] == "time") &&
      (time_unit_named(name) || name == "t");
  return is_short_name || kind_of_name(name) == ColumnName::time;
}

bool may_name_takes(std::string_view name) {
  constexpr std::array names{"trial",  "repetition", "rep",     "recording", "example",    "sample",
                             "series", "stroke",     "subject", "user",      "participant"};
  const ColumnName kind = kind_of_name(name);
  return kind == ColumnName::id || kind == ColumnName::file ||
         std::ranges::any_of(names, [&](const char* each) { return spells(name, each); });
}

bool changes_with_most_rows(const CsvHead& head, std::size_t column) {
  std::size_t changes = 0;
  for (std::size_t row = 1; row < head.examples.size(); ++row)
    changes += head.examples[row].cell(column) != head.examples[row - 1].cell(column) ? 1 : 0;
  return 2 * changes >= head.examples.size();
}

bool is_empty_column(const CsvHead& head, std::size_t column) {
  return std::ranges::all_of(head.examples,
                             [column](const CsvRow& row) { return row.cell(column).empty(); });
}

bool gives_times(const CsvHead& head, std::size_t column) {
  const std::string_view first = head.examples.front().cell(column);
  if (!first.empty() && !time_in(first)) return false;
  return names_frame_times(telling_name(head, column)) || is_clock_time(first);
}

// Times that cannot be read are chosen last, and then refused rather than lost. A date, which stays
// the same, is no timing.
std::optional<std::size_t> find_frame_time(const CsvHead& head, const FrameColumns& columns) {
  std::optional<std::size_t> unreadable;
  for (std::size_t column = 0; column < columns.count; ++column) {
    if (column == columns.label) continue;
    if (gives_times(head, column)) return column;
    if (names_frame_times(telling_name(head, column)) && changes_with_most_rows(head, column))
      unreadable = column;
  }
  return unreadable;
}

bool tells_takes_apart(const CsvHead& head, std::size_t column) {
  const std::string name = telling_name(head, column);
  // A number that changes with most rows counts frames, even if it starts again with each take.
  return spells(name, "take") || (may_name_takes(name) && !changes_with_most_rows(head, column));
}

// The column with the likeliest name, or else the only one of text.
std::optional<std::size_t> find_frame_label(const CsvHead& head, std::size_t count) {
  std::array<std::vector<std::size_t>, 3> by_likelihood;
  for (std::size_t column = 0; column < count; ++column) {
    const ColumnName kind = kind_of_column(head, column);
    if (kind == ColumnName::label) {
      by_likelihood[0].push_back(column);
    } else if (kind == ColumnName::likely_label || spells(telling_name(head, column), "gesture")) {
      by_likelihood[1].push_back(column);
    } else if (holds_text(head, column) && !is_bookkeeping(head, column) &&
               !tells_takes_apart(head, column)) {
      by_likelihood[2].push_back(column);
    }
  }
  for (const std::vector<std::size_t>& columns : by_likelihood) {
    if (!columns.empty()) return columns.size() == 1 ? std::optional(columns[0]) : std::nullopt;
  }
  return std::nullopt;
}

// Without a header, a channel that moves evenly looks just like the numbers of the rows.
bool is_no_channel(const CsvHead& head, std::size_t column) {
  const std::string name = telling_name(head, column);
  const ColumnName kind = kind_of_column(head, column);
  if (holds_text(head, column) || is_empty_column(head, column)) return true;
  if (kind == ColumnName::label || kind == ColumnName::likely_label) return true;
  if (spells(name, "frame")) return true;
  const bool could_be_channel = !head.header || name == "X";
  return is_bookkeeping(head, column) && (!could_be_channel || is_mostly_words(head, column));
}

}  // namespace

void FrameColumns::match(const FeatureNames& wanted) {
  std::vector<std::size_t> order = order_of_columns(channel_names, wanted);
  if (order.empty()) return;
  for (std::size_t& each : order) each = channels[each];
  channels = std::move(order);
  channel_names = wanted;
}

bool has_meaning_beside_frames(std::string_view name) {
  return kind_of_name(name) != ColumnName::plain || names_frame_times(name) ||
         may_name_takes(name) || name == rate_column;
}

FrameColumns find_frame_columns(const CsvHead& head) {
  FrameColumns columns;
  columns.count = std::max(head.width, head.header ? head.header->cells.size() : 0);
  columns.label = find_frame_label(head, columns.count);
  columns.time = find_frame_time(head, columns);
  for (std::size_t column = 0; column < columns.count; ++column) {
    const std::string name = name_of_column(head, column);
    if (column == columns.label || column == columns.time) continue;
    if (telling_name(head, column) == rate_column) {
      columns.rate = column;
    } else if (tells_takes_apart(head, column)) {
      columns.takes.push_back(column);
    } else if (gives_times(head, column) || is_no_channel(head, column)) {
      columns.left_out.push_back(name.empty() ? text("column ", column + 1) : excerpt(name));
    } else {
      columns.channels.push_back(column);
      if (head.header) columns.channel_names.push_back(name);
    }
  }
  if (columns.channels.empty()) fail("found no column of numbers that could be a channel");
  limits::check_channels(columns.channels.size());
  if (!are_usable(columns.channel_names, columns.channels.size())) columns.channel_names.clear();
  return columns;
}

}  // namespace discern
