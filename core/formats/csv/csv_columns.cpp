#include "core/formats/csv/csv_columns.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/csv/csv_rows.hpp"

namespace discern {
namespace {

using ColumnList = std::vector<std::size_t>;

[[noreturn]] void fail_to_find_label(const CsvHead& head, std::string_view reason) {
  fail(reason, "; ",
       head.header ? "name the column of labels 'label' in the header, and no other"
                   : "add a header line that names the column of labels 'label'");
}

[[noreturn]] void fail_as_ambiguous(const CsvHead& head, std::size_t one, std::size_t other) {
  fail_to_find_label(head, text("the label could be in column ", one + 1, " or ", other + 1));
}

std::size_t table_width(const CsvHead& head) {
  if (!head.header) return head.width;
  if (head.header->padded_width < head.width) {
    fail("line ", head.header->line, ": the header has ", head.header->padded_width,
         " cells, but the rows have ", head.width);
  }
  return std::max(head.header->cells.size(), head.width);
}

// Spreadsheets keep the empty columns around and within a table.
bool is_margin(const CsvHead& head, std::size_t column) {
  const auto is_empty = [column](const CsvRow& row) { return row.cell(column).empty(); };
  return head.header ? is_empty(*head.header) && std::ranges::all_of(head.examples, is_empty)
                     : std::ranges::all_of(head.examples, is_empty);
}

// pandas and R leave the index without a name. After one more trip, pandas calls it "Unnamed: 0".
bool is_index(const CsvHead& head, std::size_t column) {
  if (!head.header) return false;
  const std::string_view name = head.header->cell(column);
  return name.empty() || name.starts_with("Unnamed: 0");
}

bool is_mostly_words(const CsvHead& head, std::size_t column) {
  const auto words = std::ranges::count_if(
      head.examples, [column](const CsvRow& row) { return is_word(row.cell(column)); });
  return 2 * words > std::ssize(head.examples);
}

// Watches whether a column's numbers could name classes: they are whole, and they repeat.
class ClassNumbers {
 public:
  void see(std::string_view cell) {
    const std::optional<Real> number = number_in(cell);
    if (!number || ruled_out_) return;
    distinct_.insert(*number);
    ruled_out_ = *number != std::trunc(*number) || distinct_.size() > limits::classes;
  }

  [[nodiscard]] bool plausible(std::size_t rows) const {
    constexpr std::size_t few = 16;  // a small set may have one example of each class
    return !ruled_out_ && distinct_.size() <= std::max(few, rows / 2);
  }

 private:
  std::set<Real> distinct_;
  bool ruled_out_ = false;
};

// Looks at every row, since files are often sorted by class.
std::size_t label_among_numbers(std::string_view csv, const CsvHead& head, const ColumnList& data) {
  ClassNumbers first;
  ClassNumbers last;
  std::size_t count = 0;
  for (CsvRows rows(csv, head.delimiter); rows.next();) {
    if (rows.line() < head.examples.front().line) continue;
    limits::check(++count, data.size() - 1, 1);
    first.see(rows.cell(data.front()));
    last.see(rows.cell(data.back()));
  }
  if (first.plausible(count) && last.plausible(count)) {
    fail_as_ambiguous(head, data.front(), data.back());
  }
  if (first.plausible(count)) return data.front();
  if (last.plausible(count)) return data.back();
  fail_to_find_label(head, "neither the first nor the last column looks like labels");
}

template <class Test>
std::optional<std::size_t> only_column(const CsvHead& head, const ColumnList& among, Test test) {
  ColumnList found;
  std::ranges::copy_if(among, std::back_inserter(found), test);
  if (found.size() > 1) fail_as_ambiguous(head, found.front(), found.back());
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::size_t find_label(std::string_view csv, const CsvHead& head, const ColumnList& data,
                       const ColumnList& indices) {
  const auto is_named = [&head](std::size_t column) {
    return head.header && names_the_label(head.header->cell(column));
  };
  const auto is_words = [&head](std::size_t column) { return is_mostly_words(head, column); };
  if (const std::optional<std::size_t> named = only_column(head, data, is_named)) return *named;
  if (const std::optional<std::size_t> words = only_column(head, data, is_words)) return *words;
  if (const std::optional<std::size_t> index = only_column(head, indices, is_words)) {
    fail_as_ambiguous(head, *index, data.back());
  }
  return label_among_numbers(csv, head, data);
}

}  // namespace

std::vector<CsvColumn> find_csv_columns(std::string_view csv, const CsvHead& head) {
  std::vector<CsvColumn> columns(table_width(head), CsvColumn::feature);
  ColumnList data;
  ColumnList indices;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (is_margin(head, column)) {
      columns[column] = CsvColumn::margin;
    } else if (data.empty() && is_index(head, column)) {
      columns[column] = CsvColumn::index;
      indices.push_back(column);
    } else {
      data.push_back(column);
    }
  }
  if (data.size() < 2) fail("expected a column of labels and at least one of features");
  columns[find_label(csv, head, data, indices)] = CsvColumn::label;
  return columns;
}

}  // namespace discern
