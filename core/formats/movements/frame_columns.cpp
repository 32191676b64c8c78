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

bool is_empty_column(const CsvHead& head, std::size_t column) {
  return std::ranges::all_of(head.examples,
                             [column](const CsvRow& row) { return row.cell(column).empty(); });
}

bool gives_times(const CsvHead& head, std::size_t column) {
  const std::string_view first = head.examples.front().cell(column);
  if (!first.empty() && !time_in(first)) return false;
  const std::string name = name_of_column(head, column);
  const std::vector<std::string> words = words_of_name(name);
  const bool is_short_name =
      words.size() <= 2 && !words.empty() &&
      (words.size() == 1 ? words[0] != "s" : words[0] == "t" || words[0] == "time") &&
      (time_unit_named(name) || name == "t");
  return kind_of_column(head, column) == ColumnName::time || is_short_name || is_clock_time(first);
}

bool tells_takes_apart(const CsvHead& head, std::size_t column) {
  const std::string name = name_of_column(head, column);
  if (spells(name, "take")) return true;
  constexpr std::array names{"trial",  "repetition", "rep",     "recording", "example",    "sample",
                             "series", "stroke",     "subject", "user",      "participant"};
  const ColumnName kind = kind_of_column(head, column);
  const bool is_named =
      kind == ColumnName::id || kind == ColumnName::file ||
      std::ranges::any_of(names, [&](const char* each) { return spells(name, each); });
  // A number that changes with most rows counts frames, even if it starts again with each take.
  std::size_t changes = 0;
  for (std::size_t row = 1; row < head.examples.size(); ++row)
    changes += head.examples[row].cell(column) != head.examples[row - 1].cell(column) ? 1 : 0;
  return is_named && 2 * changes < head.examples.size();
}

// The column with the likeliest name, or else the only one of text.
std::optional<std::size_t> find_frame_label(const CsvHead& head, std::size_t count) {
  std::array<std::vector<std::size_t>, 3> by_likelihood;
  for (std::size_t column = 0; column < count; ++column) {
    const ColumnName kind = kind_of_column(head, column);
    if (kind == ColumnName::label) {
      by_likelihood[0].push_back(column);
    } else if (kind == ColumnName::likely_label ||
               spells(name_of_column(head, column), "gesture")) {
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
  const std::string name = name_of_column(head, column);
  const ColumnName kind = kind_of_column(head, column);
  if (holds_text(head, column) || is_empty_column(head, column)) return true;
  if (kind == ColumnName::label || kind == ColumnName::likely_label) return true;
  if (spells(name, "frame")) return true;
  const bool could_be_channel = !head.header || name == "X";
  return is_bookkeeping(head, column) && (!could_be_channel || is_mostly_words(head, column));
}

}  // namespace

void FrameColumns::match(const FeatureNames& wanted) {
  if (wanted == channel_names || !std::ranges::is_permutation(wanted, channel_names)) return;
  std::vector<std::size_t> ordered;
  for (const std::string& name : wanted) {
    const auto index = std::ranges::find(channel_names, name) - channel_names.begin();
    ordered.push_back(channels[index]);
    channels.erase(channels.begin() + index);
    channel_names.erase(channel_names.begin() + index);
  }
  channels = std::move(ordered);
  channel_names = wanted;
}

FrameColumns find_frame_columns(const CsvHead& head) {
  FrameColumns columns;
  columns.count = std::max(head.width, head.header ? head.header->cells.size() : 0);
  columns.label = find_frame_label(head, columns.count);
  for (std::size_t column = 0; column < columns.count; ++column) {
    const std::string name = name_of_column(head, column);
    if (column == columns.label) continue;
    const bool is_time = gives_times(head, column);
    if (is_time && !columns.time) {
      columns.time = column;
    } else if (name == rate_column) {
      columns.rate = column;
    } else if (tells_takes_apart(head, column)) {
      columns.takes.push_back(column);
    } else if (is_time || is_no_channel(head, column)) {
      columns.left_out.push_back(name.empty() ? text("column ", column + 1) : excerpt(name));
    } else {
      columns.channels.push_back(column);
      if (head.header) columns.channel_names.push_back(name);
    }
  }
  if (columns.channels.empty()) fail("found no column of numbers that could be a channel");
  limits::check_channels(columns.channels.size());
  return columns;
}

}  // namespace discern
