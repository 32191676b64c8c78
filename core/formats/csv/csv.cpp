#include "core/formats/csv/csv.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv_columns.hpp"
#include "core/formats/csv/csv_head.hpp"
#include "core/formats/csv/csv_numbers.hpp"
#include "core/formats/csv/csv_outputs.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/csv/csv_series.hpp"

namespace discern {
namespace {

// Turns rows into examples, and says where in the file any fault lies.
class ExampleReader {
 public:
  ExampleReader(const CsvHead& head, std::vector<CsvColumn> columns, const GivenLabel& as)
      : columns_(std::move(columns)),
        commas_can_be_decimal_(head.delimiter != ','),
        decimal_mark_(head.delimiter),
        label_(as.value_or(Label())) {}

  void add(const CsvRows& row) {
    if (row.cells().size() > columns_.size() || row.padded_width() < columns_.size()) {
      fail("line ", row.line(), ": expected ", columns_.size(), " cells, but got ",
           row.cells().size());
    }
    features_.clear();
    outputs_.clear();
    std::size_t column = 0;
    try {
      for (; column < columns_.size(); ++column) read_cell(row, column);
      features_.insert(features_.end(), outputs_.begin(), outputs_.end());
      table_.add(label_, features_, continues_take_);
    } catch (const Error& error) {
      const bool is_in_cell = column < columns_.size();
      fail(is_in_cell ? cell_position(row.line(), column) : text("line ", row.line()), ": ",
           error.what());
    }
  }

  Table finish(const CsvHead& head, Notes& notes) && {
    decimal_mark_.check_certain();
    if (total_line_ != 0) {
      fail("line ", total_line_, " looks like a row of totals; delete it, or write its label as '",
           to_text(label_), " with the apostrophe");
    }
    FeatureNames names;
    std::vector<std::string> left_out;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      std::string name = head.header ? name_in(head.header->cell(column)) : "";
      if (columns_[column] == CsvColumn::left_out)
        left_out.push_back(name.empty() ? text("column ", column + 1) : excerpt(name));
      if (columns_[column] == CsvColumn::feature) names.push_back(std::move(name));
    }
    for (std::size_t column = 0; head.header && column < columns_.size(); ++column) {
      if (columns_[column] == CsvColumn::output)
        names.push_back(output_name_in(head.header->cell(column)));
    }
    table_.set_outputs(outputs_.size());
    table_.set_names(std::move(names));
    if (!left_out.empty()) notes.push_back(left_out_note(left_out, !outputs_.empty()));
    return std::move(table_);
  }

 private:
  void read_cell(const CsvRows& row, std::size_t column) {
    const std::string_view cell = row.cell(column);
    switch (columns_[column]) {
      case CsvColumn::feature:
      case CsvColumn::output:
        (columns_[column] == CsvColumn::output ? outputs_ : features_)
            .push_back(feature_in_cell(cell));
        decimal_mark_.see(cell, row.line(), column);
        break;
      case CsvColumn::take:
        continues_take_ = !cell.empty() && cell == take_;
        take_ = cell;
        break;
      case CsvColumn::label:
        label_ = label_in(cell, commas_can_be_decimal_);
        total_line_ = spells(cell, "total") && is_new(label_) ? row.line() : 0;
        break;
      case CsvColumn::margin:
        if (!cell.empty()) fail("got ", excerpt(cell), " in a column that is empty above");
        break;
      case CsvColumn::index:
      case CsvColumn::left_out:
        break;
    }
  }

  [[nodiscard]] bool is_new(const Label& label) const {
    return std::ranges::count(table_.labels(), label) == 0;
  }

  std::vector<CsvColumn> columns_;
  bool commas_can_be_decimal_;
  DecimalMark decimal_mark_;
  Label label_;
  std::size_t total_line_ = 0;  // of the latest row, if it is the only one labelled "total"
  std::vector<Real> features_;
  std::vector<Real> outputs_;
  std::string take_;
  bool continues_take_ = false;
  Table table_;
};

CsvHead read_head_of_lists(std::string_view csv, bool spaced) {
  CsvHead head = read_csv_head(csv, spaced);
  if (is_wekinator_series(csv, head) || is_padded_series(head)) {
    fail(
        "the rows look like movements, each with its own number of frames; such a file is for "
        "[discern.motion]");
  }
  return head;
}

Table read_examples(std::string_view csv, const CsvHead& head, std::vector<CsvColumn> columns,
                    const GivenLabel& as, Notes& notes) {
  ExampleReader examples(head, std::move(columns), as);
  for (CsvRows rows(csv, head.delimiter); rows.next();) {
    if (rows.line() >= head.examples.front().line) examples.add(rows);
  }
  return std::move(examples).finish(head, notes);
}

}  // namespace

Table parse_csv(std::string_view bytes) {
  Notes notes;
  return parse_csv(bytes, false, {}, notes);
}

Table parse_csv(std::string_view bytes, bool spaced, const GivenLabel& as, Notes& notes) {
  const std::string_view csv = csv_text(bytes);
  const CsvHead head = read_head_of_lists(csv, spaced);
  if (marks_outputs(head)) fail_regression_data();
  return read_examples(csv, head, find_csv_columns(csv, head, as.has_value()), as, notes);
}

Table parse_csv_regression(std::string_view bytes, bool spaced, std::size_t outputs, Notes& notes) {
  const std::string_view csv = csv_text(bytes);
  const CsvHead head = read_head_of_lists(csv, spaced);
  Table table =
      read_examples(csv, head, find_regression_columns(head, outputs), target_label, notes);
  if (table.names() == default_regression_names(table)) table.set_names({});
  return table;
}

bool is_csv_regression(std::string_view bytes) {
  try {
    return marks_outputs(read_csv_head(csv_text(bytes)));
  } catch (const Error&) {
    return false;
  }
}

}  // namespace discern
