#include "core/formats/csv/csv_bookkeeping.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/formats/cell.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

template <class Test>
bool all_cells(const CsvHead& head, std::size_t column, Test test) {
  return std::ranges::all_of(head.examples,
                             [&](const CsvRow& row) { return test(row.cell(column)); });
}

// Such as 2024-01-31, 31/01/2024, 31.01.2024 or 12:30:05.250, or a date and then a time.
bool is_date_or_time(std::string_view cell) {
  if (cell.size() < 7 || cell.front() < '0' || cell.front() > '9' ||
      cell.find_first_not_of("0123456789-/.:+ TZAPM") != std::string_view::npos) {
    return false;
  }
  const bool is_dotted_date = cell.size() >= 8 && cell[2] == '.' && cell[5] == '.';
  return is_dotted_date || std::ranges::any_of(std::string_view("-/:"), [cell](char mark) {
           return std::ranges::count(cell, mark) >= 2;
         });
}

// Whether it counts the rows from 0 or 1.
bool counts_rows(const CsvHead& head, std::size_t column) {
  std::size_t next = number_in(head.examples.front().cell(column)) == Real{0} ? 0 : 1;
  return all_cells(head, column, [&next](std::string_view cell) {
    return number_in(cell) == static_cast<Real>(next++);
  });
}

bool numbers_the_rows(const CsvHead& head, std::size_t column) {
  // A feature may rise by chance in a few rows.
  const bool is_long = head.examples.size() >= 10;
  const bool counts = head.examples.size() > 2 && counts_rows(head, column);
  if (!head.header) return column == 0 && head.width > 2 && is_long && counts;
  const auto copies_first = [column](const CsvRow& row) { return row.cell(column) == row.cell(0); };
  const bool copies_index = column == 1 && head.header->cell(0).empty() &&
                            std::ranges::all_of(head.examples, copies_first);
  if (copies_index || head.header->cell(column).empty()) return counts;
  if (kind_of_column(head, column) != ColumnName::counter) return false;
  const std::vector<std::string>& names = head.header->cells;
  if (names[column] == "X" && std::ranges::count(names, "Y") > 0) return false;
  return counts || (is_long && always_rises(head, column));
}

}  // namespace

ColumnName kind_of_column(const CsvHead& head, std::size_t column) {
  return head.header ? kind_of_name(head.header->cell(column)) : ColumnName::plain;
}

bool is_mostly_words(const CsvHead& head, std::size_t column) {
  const auto words = std::ranges::count_if(
      head.examples, [column](const CsvRow& row) { return is_word(row.cell(column)); });
  return 2 * words > std::ssize(head.examples);
}

bool never_repeats(const CsvHead& head, std::size_t column) {
  std::set<std::string_view> seen;
  return all_cells(head, column,
                   [&seen](std::string_view cell) { return seen.insert(cell).second; });
}

bool always_rises(const CsvHead& head, std::size_t column) {
  std::optional<double> last;
  return all_cells(head, column, [&last](std::string_view cell) {
    const std::optional<double> before = std::exchange(last, precise_number_in(cell));
    return last && last > before;
  });
}

bool holds_text(const CsvHead& head, std::size_t column) {
  return is_mostly_words(head, column) && all_cells(head, column, [](std::string_view cell) {
           constexpr std::array values{"na", "n/a", "nan", "inf", "null", "true", "false"};
           const auto is_value = [cell](const char* value) { return spells(cell, value); };
           return cell.empty() ||
                  (starts_with_letter(cell) && std::ranges::none_of(values, is_value));
         });
}

bool is_file_name(std::string_view cell) {
  constexpr std::array extensions{"wav", "aif", "aiff", "flac", "mp3",  "ogg", "m4a",
                                  "au",  "caf", "mid",  "jpg",  "jpeg", "png", "bmp",
                                  "gif", "tif", "tiff", "webp", "mp4",  "mov", "avi",
                                  "csv", "txt", "json", "npy"};
  const std::size_t dot = cell.rfind('.');
  return dot != std::string_view::npos && std::ranges::any_of(extensions, [&](const char* each) {
           return spells(cell.substr(dot + 1), each);
         });
}

bool is_bookkeeping(const CsvHead& head, std::size_t column) {
  const ColumnName kind = kind_of_column(head, column);
  if (kind == ColumnName::label || kind == ColumnName::likely_label) return false;
  return kind == ColumnName::id || kind == ColumnName::time || kind == ColumnName::file ||
         all_cells(head, column, is_file_name) || all_cells(head, column, is_date_or_time) ||
         numbers_the_rows(head, column);
}

}  // namespace discern
