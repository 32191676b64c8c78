#include "core/formats/csv/csv.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv_columns.hpp"
#include "core/formats/csv/csv_head.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/csv/csv_series.hpp"

namespace discern {
namespace {

std::string cell_position(std::size_t line, std::size_t column) {
  return text("line ", line, ", column ", column + 1);
}

// Keeps a separator of thousands from passing as a decimal mark: a file has only one such mark,
// and where it is not the usual one, some number must look unlike 1,234 or 1.234.
class DecimalMark {
 public:
  // A file has semicolons because its commas are decimal.
  explicit DecimalMark(char delimiter) : usual_(delimiter == ';' ? ',' : '.') {}

  void see(std::string_view number, std::size_t line, std::size_t column) {
    const auto mark = std::ranges::find_if(number, [](char c) { return c == '.' || c == ','; });
    if (mark == number.end()) return;
    if (mark_ == 0) {
      mark_ = *mark;
      first_number_ = excerpt(number);
      first_position_ = cell_position(line, column);
    }
    if (*mark != mark_) {
      fail("got ", excerpt(number), ", but ", first_position_, " has ", first_number_,
           "; use one decimal mark, and no separator of thousands");
    }
    is_certain_ = is_certain_ || mark_ == usual_ || !could_be_thousands(number);
  }

  void check_certain() const {
    if (mark_ == 0 || is_certain_) return;
    fail(first_position_, ": the mark in ", first_number_,
         " could be for decimals or thousands; use '", usual_,
         "' for decimals, and no separator of thousands");
  }

 private:
  [[nodiscard]] bool could_be_thousands(std::string_view number) const {
    number.remove_prefix(number.find_first_of("0123456789.,"));
    const std::size_t at = number.find(mark_);
    return at >= 1 && at <= 3 && number.size() == at + 4 && number.front() != '0';
  }

  char usual_;
  char mark_ = 0;
  bool is_certain_ = false;
  std::string first_number_;
  std::string first_position_;
};

Real feature_in_cell(std::string_view cell) {
  if (cell.empty()) fail("the cell is empty; expected a number");
  const std::optional<Real> number = number_in(cell);
  if (!number || std::abs(*number) > static_cast<Real>(limits::magnitude)) {
    fail("got ", excerpt(cell), "; expected a plain number between -1e15 and 1e15");
  }
  return *number;
}

// Turns rows into examples, and says where in the file any fault lies.
class ExampleReader {
 public:
  ExampleReader(std::string_view csv, const CsvHead& head, const GivenLabel& as)
      : columns_(find_csv_columns(csv, head, as.has_value())),
        commas_can_be_decimal_(head.delimiter != ','),
        decimal_mark_(head.delimiter),
        label_(as.value_or(Label())) {}

  void add(const CsvRows& row) {
    if (row.cells().size() > columns_.size() || row.padded_width() < columns_.size()) {
      fail("line ", row.line(), ": expected ", columns_.size(), " cells, but got ",
           row.cells().size());
    }
    features_.clear();
    std::size_t column = 0;
    try {
      for (; column < columns_.size(); ++column) read_cell(row, column);
      table_.add(label_, features_);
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
    table_.set_names(std::move(names));
    if (!left_out.empty()) notes.push_back(left_out_note(left_out));
    return std::move(table_);
  }

 private:
  void read_cell(const CsvRows& row, std::size_t column) {
    const std::string_view cell = row.cell(column);
    switch (columns_[column]) {
      case CsvColumn::feature:
        features_.push_back(feature_in_cell(cell));
        decimal_mark_.see(cell, row.line(), column);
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
  Table table_;
};

}  // namespace

Table parse_csv(std::string_view bytes) {
  Notes notes;
  return parse_csv(bytes, false, {}, notes);
}

Table parse_csv(std::string_view bytes, bool spaced, const GivenLabel& as, Notes& notes) {
  const std::string_view csv = csv_text(bytes);
  const CsvHead head = read_csv_head(csv, spaced);
  if (is_wekinator_series(csv, head) || is_padded_series(head)) {
    fail(
        "the rows look like movements, each with its own number of frames; such a file is for "
        "[discern.motion]");
  }
  ExampleReader examples(csv, head, as);
  for (CsvRows rows(csv, head.delimiter); rows.next();) {
    if (rows.line() >= head.examples.front().line) examples.add(rows);
  }
  return std::move(examples).finish(head, notes);
}

}  // namespace discern
