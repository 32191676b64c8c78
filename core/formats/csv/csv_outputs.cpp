#include "core/formats/csv/csv_outputs.hpp"

#include <algorithm>
#include <array>

#include "core/formats/cell.hpp"
#include "core/formats/csv/csv_bookkeeping.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {
namespace {

std::string_view heading_of(const CsvHead& head, std::size_t column) {
  return head.header ? head.header->cell(column) : "";
}

// A column of numbers that is named "note" is a pitch.
bool holds_remarks(const CsvHead& head, std::size_t column) {
  constexpr std::array names{"note", "notes", "comment", "comments", "remarks", "description"};
  const auto is_name = [&](const char* name) { return spells(heading_of(head, column), name); };
  const auto has_number = [column](const CsvRow& row) {
    return number_in(row.cell(column)).has_value();
  };
  return std::ranges::any_of(names, is_name) && std::ranges::none_of(head.examples, has_number);
}

bool has_marked_outputs(const CsvHead& head) {
  return head.header && std::ranges::any_of(head.header->cells, has_output_mark);
}

bool may_hold_labels(const CsvHead& head, std::size_t column) {
  const ColumnName kind = kind_of_column(head, column);
  return kind == ColumnName::label || kind == ColumnName::likely_label ||
         (holds_text(head, column) && !is_bookkeeping(head, column) &&
          !holds_remarks(head, column));
}

// Every column that describes something is a feature here, outputs too.
std::vector<CsvColumn> sort_out_columns(const CsvHead& head) {
  std::vector<CsvColumn> columns(table_width(head), CsvColumn::feature);
  bool is_leading = true;
  bool has_takes = false;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::string_view heading = heading_of(head, column);
    if (is_margin(head, column)) {
      columns[column] = CsvColumn::margin;
    } else if (is_leading && is_index(head, column)) {
      columns[column] = CsvColumn::index;
    } else {
      is_leading = false;
      if (has_output_mark(heading)) continue;
      if (!has_takes && spells(name_in(heading), "take") && !heading.starts_with('\'')) {
        columns[column] = CsvColumn::take;
        has_takes = true;
      } else if (is_bookkeeping(head, column) || holds_remarks(head, column) ||
                 may_hold_labels(head, column)) {
        columns[column] = CsvColumn::left_out;
      }
    }
  }
  return columns;
}

// A wrong guess about a column among the last would shift all the outputs.
void check_left_out_among_outputs(const CsvHead& head, std::size_t column) {
  if (may_hold_labels(head, column)) {
    fail("column ", column + 1, " holds labels, not outputs, so the file is for [discern] and the ",
         "other classifiers; or else move that column before the outputs");
  }
  if (kind_of_column(head, column) == ColumnName::time && !is_mostly_words(head, column) &&
      number_in(head.examples.front().cell(column)) && !always_rises(head, column)) {
    const std::string name = name_in(heading_of(head, column));
    fail("the column ", excerpt(name), " could be an output or the time of the row; name it ",
         excerpt(text(output_mark, name)), ", or move it before the outputs");
  }
}

void take_last_columns(const CsvHead& head, std::size_t outputs, std::vector<CsvColumn>& columns) {
  for (std::size_t column = columns.size(); column-- > 0 && outputs > 0;) {
    if (columns[column] == CsvColumn::left_out) check_left_out_among_outputs(head, column);
    if (columns[column] != CsvColumn::feature) continue;
    columns[column] = CsvColumn::output;
    --outputs;
  }
}

// Beside our own mark, a name such as target_x is an input's.
void take_named_columns(const CsvHead& head, std::vector<CsvColumn>& columns) {
  const bool is_marked = has_marked_outputs(head);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::string_view heading = heading_of(head, column);
    if (columns[column] == CsvColumn::feature &&
        (is_marked ? has_output_mark(heading) : names_an_output(heading))) {
      columns[column] = CsvColumn::output;
    }
  }
  if (std::ranges::count(columns, CsvColumn::output) > 0) return;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (may_hold_labels(head, column)) fail_labels_for_regression();
  }
  fail_without_outputs(head.header ? "start the name of each output with 'out:'"
                                   : "add a header in which each output's name starts with 'out:'");
}

}  // namespace

bool marks_outputs(const CsvHead& head) {
  return has_marked_outputs(head) && std::ranges::none_of(head.header->cells, names_the_label);
}

std::vector<CsvColumn> find_regression_columns(const CsvHead& head, std::size_t outputs) {
  std::vector<CsvColumn> columns = sort_out_columns(head);
  const auto features = [&columns] {
    return static_cast<std::size_t>(std::ranges::count(columns, CsvColumn::feature));
  };
  // A lone input that counts 0, 1, 2... only looks like the numbers of the rows.
  if (!head.header && features() == outputs && number_in(head.examples.front().cell(0)))
    columns.front() = CsvColumn::feature;
  const std::size_t numbers = features();
  if (outputs == 0 || has_marked_outputs(head)) {
    take_named_columns(head, columns);
    check_stated_outputs(numbers - features(), outputs);
  } else {
    take_last_columns(head, outputs, columns);
  }
  if (features() > 0) return columns;
  if (head.header && std::ranges::count(columns, CsvColumn::left_out) > 0) {
    fail("no column is left for an input; IDs, row numbers, times and text are left out, unless ",
         "an apostrophe starts their name");
  }
  fail_without_inputs(numbers, std::max(outputs, numbers));
}

}  // namespace discern
