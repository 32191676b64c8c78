#include "core/formats/csv/csv_head.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

constexpr std::size_t head_rows = 100;

bool is_number(std::string_view cell) { return number_in(cell).has_value(); }
bool looks_numeric(std::string_view cell) { return !cell.empty() && !is_word(cell); }
bool has_number(const CsvRow& row) { return std::ranges::any_of(row.cells, looks_numeric); }
bool has_word(const CsvRow& row) { return std::ranges::any_of(row.cells, is_word); }

std::size_t filled_cells(const CsvRow& row) {
  return row.cells.size() - static_cast<std::size_t>(std::ranges::count(row.cells, ""));
}

// How many of the first rows this delimiter splits into cells with a number among them.
std::size_t rows_split_by(char delimiter, std::string_view csv) {
  CsvRows rows(csv, delimiter);
  std::size_t count = 0;
  try {
    for (std::size_t row = 0; row < head_rows && rows.next(); ++row) {
      if (rows.cells().size() > 1 && std::ranges::any_of(rows.cells(), is_number)) ++count;
    }
  } catch (const Error&) {
    // Quotes may only look wrong under the wrong delimiter. A real fault comes up again later.
    return count;
  }
  return count;
}

// The comma is the last choice, since it also splits "0,5;kick".
char find_delimiter(std::string_view csv) {
  const std::size_t by_comma = rows_split_by(',', csv);
  const std::size_t by_semicolon = rows_split_by(';', csv);
  const std::size_t by_tab = rows_split_by('\t', csv);
  if (2 * std::max(by_tab, by_semicolon) <= by_comma) return ',';
  return by_tab >= by_semicolon ? '\t' : ';';
}

std::vector<CsvRow> first_rows(std::string_view csv, char delimiter) {
  std::vector<CsvRow> first;
  for (CsvRows rows(csv, delimiter); first.size() < head_rows && rows.next();) {
    const std::span<const std::string_view> cells = rows.cells();
    // Beside its features, a row may hold a label and some columns that are left out.
    if (cells.size() > limits::features + 16) limits::check(1, cells.size() - 1, 1);
    first.push_back({rows.line(), rows.padded_width(), {cells.begin(), cells.end()}});
  }
  return first;
}

// The commonest width of the rows that hold numbers; the widest of equals.
std::size_t usual_width(std::span<const CsvRow> rows) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::pair<std::size_t, std::size_t> best;
  for (const CsvRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (width > 1 && has_number(row)) best = std::max(best, {++rows_of_width[width], width});
  }
  return best.second;
}

// A word that comes again in its column is a label, and no column's name.
bool shares_a_word(const CsvRow& row, std::span<const CsvRow> below) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const auto repeats = [&](const CsvRow& other) {
      return other.cell(column) == row.cells[column] && has_number(other);
    };
    if (is_word(row.cells[column]) && std::ranges::any_of(below, repeats)) return true;
  }
  return false;
}

// Whether a row has a word above a column of numbers, or whole numbers above columns of fractions.
bool is_unlike_below(const CsvRow& row, std::span<const CsvRow> below) {
  std::size_t above_fractions = 0;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const auto has_number_here = [&](const CsvRow& other) { return is_number(other.cell(column)); };
    const auto has_mark_here = [&](const CsvRow& other) {
      return other.cell(column).find_first_of(".,") != std::string_view::npos;
    };
    if (!std::ranges::all_of(below, has_number_here)) continue;
    if (is_word(row.cells[column])) return true;
    if (2 * std::ranges::count_if(below, has_mark_here) > std::ssize(below)) ++above_fractions;
  }
  return above_fractions >= 2;
}

// pandas names columns 0, 1, 2... when it has no better names.
bool numbers_the_columns(const CsvRow& row, std::span<const CsvRow> below) {
  std::size_t count = 0;
  bool is_plain = true;  // 0.0, 1.0... is how an example would be written too
  for (const std::string& cell : row.cells) {
    if (!looks_numeric(cell)) continue;
    is_plain = is_plain && cell == text(count);
    if (number_in(cell) != static_cast<Real>(count++)) return false;
  }
  if (below.empty()) return false;
  const bool is_over_index = row.cell(0).empty() && !below.front().cell(0).empty();
  if (!has_word(row) && (is_over_index || std::ranges::all_of(below, has_word))) return true;
  const bool is_unlike = count >= 2 && is_unlike_below(row, below);
  if (is_unlike && is_plain) return true;
  constexpr std::size_t too_many_for_chance = 4;
  if (!is_unlike && count < too_many_for_chance) return false;
  fail("line ", row.line, " counts 0, 1, 2... and could be a header or an example; ",
       "give the file a header that names the column of labels 'label'");
}

bool could_be_header(const CsvRow& row, std::span<const CsvRow> below) {
  if (filled_cells(row) < 2) return false;
  const bool is_named = std::ranges::any_of(row.cells, names_the_label);
  if (is_named && !has_number(row)) return true;
  if (shares_a_word(row, below)) return false;
  return is_named || !has_number(row) || numbers_the_columns(row, below);
}

// A title may have several cells too, so the header is the fullest candidate down to the first
// complete row of numbers, and of those the one that names the label.
std::optional<std::size_t> find_header(std::span<const CsvRow> rows, std::size_t width) {
  std::optional<std::size_t> header;
  std::pair<std::size_t, bool> best;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const CsvRow& row = rows[i];
    const bool is_complete = row.cells.size() == width && has_number(row);
    if (is_complete && header) break;
    const bool is_named = std::ranges::any_of(row.cells, names_the_label);
    const bool fits = is_named && row.cells.size() == width;
    const std::pair rank(fits ? width : std::min(filled_cells(row), width), is_named);
    if (rank > best && could_be_header(row, rows.subspan(i + 1))) {
      best = rank;
      header = i;
    }
    if (is_complete) break;
  }
  return header;
}

// R's write.table gives the column of row names no cell in the header.
bool has_unnamed_row_names(const CsvHead& head) {
  if (!head.header || head.header->padded_width + 1 != head.width) return false;
  std::set<std::string_view> names;
  bool counts = true;
  for (const CsvRow& row : head.examples) {
    names.insert(row.cell(0));
    counts = counts && row.cell(0) == text(names.size());
  }
  if (head.delimiter == ',' || names.size() < head.examples.size()) return false;
  return counts || std::ranges::any_of(head.header->cells, names_the_label);
}

}  // namespace

std::string_view csv_text(std::string_view bytes) {
  // UTF-16 text and workbooks both have a zero byte near the start.
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      bytes.substr(0, 16).find('\0') != std::string_view::npos) {
    fail("the file is not UTF-8 text; save it as CSV UTF-8");
  }
  return without_byte_order_mark(bytes);
}

CsvHead read_csv_head(std::string_view csv, bool spaced) {
  CsvHead head;
  head.delimiter = spaced ? ' ' : find_delimiter(csv);
  std::vector<CsvRow> rows = first_rows(csv, head.delimiter);
  if (rows.empty()) fail("the file is empty");
  head.width = usual_width(rows);

  auto start = rows.begin();
  if (const std::optional<std::size_t> header = find_header(rows, head.width)) {
    start += static_cast<std::ptrdiff_t>(*header);
    head.header = std::move(*start++);
  } else {
    const auto is_title = [](const CsvRow& row) {
      return row.cells.size() == 1 && !is_number(row.cells.front());
    };
    start = std::ranges::find_if_not(rows, is_title);
  }
  rows.erase(rows.begin(), start);
  if (head.width == 0 || rows.empty()) {
    fail("found no examples; expected rows of numbers, separated by commas, ",
         "semicolons or tabs");
  }
  head.examples = std::move(rows);
  if (has_unnamed_row_names(head)) {
    head.header->cells.insert(head.header->cells.begin(), "");
    ++head.header->padded_width;
  }
  return head;
}

}  // namespace discern
