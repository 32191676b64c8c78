#include "core/formats/csv/csv_columns.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/csv/csv_bookkeeping.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {
namespace {

using ColumnList = std::vector<std::size_t>;

std::string_view how_to_name_label(const CsvHead& head) {
  return head.header ? "name the column of labels 'label' in the header, and no other"
                     : "add a header line that names the column of labels 'label'";
}

[[noreturn]] void fail_as_ambiguous(const CsvHead& head, std::size_t one, std::size_t other) {
  fail("the label could be in column ", std::min(one, other) + 1, " or ", std::max(one, other) + 1,
       "; ", how_to_name_label(head), ", or add 'as LABEL' if the file has none");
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

  [[nodiscard]] bool plausible(std::size_t rows, bool must_repeat) const {
    constexpr std::size_t few = 16;  // a small set may have one example of each class
    return !ruled_out_ && distinct_.size() <= std::max(few, rows / 2) &&
           (!must_repeat || distinct_.size() < rows);
  }

 private:
  std::set<Real> distinct_;
  bool ruled_out_ = false;
};

[[noreturn]] void fail_without_labels(const CsvHead& head, std::size_t rows, std::size_t width,
                                      const ColumnList& left_out) {
  const bool is_timed = std::ranges::any_of(left_out, [&head](std::size_t column) {
    return kind_of_column(head, column) == ColumnName::time;
  });
  fail_unlabelled(
      rows, width,
      text(is_timed ? "if they are the frames of one movement, the file is for [discern.motion]; "
                      "otherwise "
           : width > 1
               ? "if the last columns are outputs, the file is for [discern.regress]; otherwise "
               : "",
           head.delimiter == ' ' && !head.header ? timbreid_remedy : how_to_name_label(head)));
}

// Looks at every row, since files are often sorted by class.
std::size_t label_among_numbers(std::string_view csv, const CsvHead& head, const ColumnList& data,
                                const ColumnList& left_out) {
  ClassNumbers first;
  ClassNumbers last;
  std::size_t count = 0;
  for (CsvRows rows(csv, head.delimiter); rows.next();) {
    if (rows.line() < head.examples.front().line) continue;
    limits::check(++count, data.size() - 1, 1);
    first.see(rows.cell(data.front()));
    last.see(rows.cell(data.back()));
  }
  // Bare numbers between spaces may be a timbreID database, so there a class must come twice.
  const bool must_repeat = head.delimiter == ' ' && !head.header;
  const bool is_first = first.plausible(count, must_repeat);
  const bool is_last = last.plausible(count, must_repeat);
  if (data.size() < 2 || (!is_first && !is_last))
    fail_without_labels(head, count, data.size(), left_out);
  if (is_first && is_last) fail_as_ambiguous(head, data.front(), data.back());
  const std::size_t label = is_first ? data.front() : data.back();
  for (const std::size_t column : left_out) {
    // Such as gesture_id.
    if (kind_of_column(head, column) == ColumnName::id && !never_repeats(head, column))
      fail_as_ambiguous(head, column, label);
  }
  return label;
}

template <class Test>
std::optional<std::size_t> only_column(const CsvHead& head, const ColumnList& among, Test test) {
  ColumnList found;
  std::ranges::copy_if(among, std::back_inserter(found), test);
  if (found.size() > 1) fail_as_ambiguous(head, found.front(), found.back());
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<std::size_t> named_label(const CsvHead& head, const ColumnList& data) {
  for (const ColumnName kind : {ColumnName::label, ColumnName::likely_label}) {
    const auto is_named = [&](std::size_t column) { return kind_of_column(head, column) == kind; };
    if (const std::optional<std::size_t> named = only_column(head, data, is_named)) return named;
  }
  return std::nullopt;
}

// Words that come again are labels sooner than words that do not.
std::optional<std::size_t> label_among_words(const CsvHead& head, const ColumnList& data,
                                             bool must_repeat) {
  const auto is_words = [&head](std::size_t column) { return is_mostly_words(head, column); };
  const auto repeats = [&](std::size_t column) {
    return is_words(column) && !never_repeats(head, column);
  };
  const std::optional<std::size_t> repeating = only_column(head, data, repeats);
  return repeating || must_repeat ? repeating : only_column(head, data, is_words);
}

}  // namespace

std::size_t table_width(const CsvHead& head) {
  if (!head.header) return head.width;
  if (head.header->padded_width < head.width) {
    fail("line ", head.header->line, ": the header has ", head.header->padded_width,
         " cells, but the rows have ", head.width);
  }
  return std::max(head.header->cells.size(), head.width);
}

bool is_margin(const CsvHead& head, std::size_t column) {
  const auto is_empty = [column](const CsvRow& row) { return row.cell(column).empty(); };
  return head.header ? is_empty(*head.header) && std::ranges::all_of(head.examples, is_empty)
                     : std::ranges::all_of(head.examples, is_empty);
}

bool is_index(const CsvHead& head, std::size_t column) {
  if (!head.header) return false;
  const std::string_view name = head.header->cell(column);
  return name.empty() || name.starts_with("Unnamed: 0");
}

std::vector<CsvColumn> find_csv_columns(std::string_view csv, const CsvHead& head,
                                        bool is_labelled) {
  std::vector<CsvColumn> columns(table_width(head), CsvColumn::feature);
  ColumnList data;
  ColumnList indices;
  ColumnList left_out;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (is_margin(head, column)) {
      columns[column] = CsvColumn::margin;
    } else if (data.empty() && left_out.empty() && is_index(head, column)) {
      columns[column] = CsvColumn::index;
      indices.push_back(column);
    } else if (is_bookkeeping(head, column)) {
      columns[column] = CsvColumn::left_out;
      left_out.push_back(column);
    } else {
      data.push_back(column);
    }
  }
  if (data.empty() || (!is_labelled && data.size() + left_out.size() < 2))
    fail("expected a column of labels and at least one of features");

  std::optional<std::size_t> label = named_label(head, data);
  if (!label) label = label_among_words(head, data, is_labelled);
  if (label && is_labelled) fail_as_labelled();
  if (!label && !is_labelled) {
    for (const std::size_t index : indices) {
      if (is_mostly_words(head, index) && !is_bookkeeping(head, index))
        fail_as_ambiguous(head, index, data.back());
    }
    label = label_among_numbers(csv, head, data, left_out);
  }
  for (const std::size_t column : data) {
    // A second column of labels would give the answer away.
    if (holds_text(head, column) || kind_of_column(head, column) == ColumnName::likely_label)
      columns[column] = CsvColumn::left_out;
  }
  if (label) columns[*label] = CsvColumn::label;
  if (std::ranges::count(columns, CsvColumn::feature) == 0) {
    fail("no column holds a feature; IDs, row numbers, times and text are left out");
  }
  return columns;
}

}  // namespace discern
