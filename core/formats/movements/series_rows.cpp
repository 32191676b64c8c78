// Files with a line for each movement.
#include <set>

#include "core/formats/csv/csv_numbers.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/movements/movement_readers.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

using SeriesCells = std::span<const std::string_view>;

// The archive fills the shorter series up to one length.
SeriesCells without_padding(SeriesCells cells) {
  while (!cells.empty() && (spells(cells.back(), "nan") || cells.back() == "?"))
    cells = cells.first(cells.size() - 1);
  return cells;
}

// Wekinator's rows have the number of channels before the class.
Table read_series_rows(std::string_view csv, const CsvHead& head, bool gives_channels) {
  const std::size_t first_value = gives_channels ? 2 : 1;
  Table table;
  DecimalMark decimal_mark(head.delimiter);
  for (CsvRows row(csv, head.delimiter); row.next();) {
    if (row.line() < head.examples.front().line) continue;
    try {
      const SeriesCells cells = without_padding(row.cells());
      if (cells.size() <= first_value) fail("expected a class and then its frames");
      Recording movement;
      Grid<float>& frames = movement.frames;
      frames.columns = gives_channels ? count_in(cells[0]) : 1;
      for (std::size_t column = first_value; column < cells.size(); ++column) {
        frames.values.push_back(static_cast<float>(feature_in_cell(cells[column])));
        decimal_mark.see(cells[column], row.line(), column);
      }
      if (frames.rows() * frames.columns != frames.values.size())
        fail(frames.values.size(), " numbers are not whole frames of ", frames.columns);
      add_movement(table, label_in(cells[first_value - 1], head.delimiter != ','),
                   std::move(movement));
    } catch (const Error& error) {
      fail("line ", row.line(), ": ", error.what());
    }
  }
  decimal_mark.check_certain();
  return table;
}

std::vector<std::string_view> pieces_between(char separator, std::string_view line) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(separator, start), line.size());
    pieces.push_back(trimmed(line.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

// Each channel in turn and then the class, parted by colons.
void add_ts_line(Table& table, std::string_view line) {
  const std::vector<std::string_view> parts = pieces_between(':', line);
  if (parts.size() < 2) fail("expected a series, a colon and a class");
  const std::size_t channels = parts.size() - 1;
  limits::check_channels(channels);
  Recording movement;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const std::vector<std::string_view> padded = pieces_between(',', parts[channel]);
    const SeriesCells cells = without_padding(padded);
    if (cells.size() > limits::movement_frames(channels)) limits::check_movement(HUGE_VAL);
    if (channel == 0) movement.frames = Grid<float>(cells.size(), channels);
    if (cells.size() != movement.frames.rows()) fail("the channels differ in length");
    for (std::size_t frame = 0; frame < cells.size(); ++frame)
      movement.frames.row(frame)[channel] = static_cast<float>(feature_in_cell(cells[frame]));
  }
  add_movement(table, label_in(parts.back(), false), std::move(movement));
}

}  // namespace

Table parse_wekinator_series(std::string_view csv, const CsvHead& head) {
  return read_series_rows(csv, head, true);
}

// The frames of a single movement may start with whole numbers too, but those seldom repeat.
bool is_labelled_series(const CsvHead& head) {
  constexpr std::size_t wider_than_most_sensors = 14;
  if (head.header) return false;
  std::set<std::string_view> classes;
  bool is_ragged = false;
  for (const CsvRow& row : head.examples) {
    const std::optional<Real> number = number_in(row.cell(0));
    if (number && *number != std::trunc(*number)) return false;
    const bool is_padded = spells(row.cells.back(), "nan");
    if (is_word(row.cells.back()) && !is_padded) return false;
    is_ragged = is_ragged || is_padded || row.cells.size() != head.width;
    classes.insert(row.cell(0));
  }
  return is_ragged || head.width >= wider_than_most_sensors ||
         (head.width > 3 && 2 * classes.size() <= head.examples.size());
}

Table parse_labelled_series(std::string_view csv, const CsvHead& head) {
  return read_series_rows(csv, head, false);
}

bool is_ts(std::string_view bytes) {
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    if (!line.empty() && !line.starts_with('#') && !line.starts_with('%'))
      return spells(take_word(line), "@problemname");
  }
  return false;
}

Table parse_ts(std::string_view bytes) {
  Table table;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.empty() || line.find_first_of("#%@") == 0) continue;
    try {
      add_ts_line(table, line);
    } catch (const Error& error) {
      fail("line ", line_of(bytes, line), ": ", error.what());
    }
  }
  return table;
}

}  // namespace discern
