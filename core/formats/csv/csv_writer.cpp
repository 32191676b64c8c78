#include <csv.h>

#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv.hpp"

namespace discern {
namespace {

std::string format_regression_csv(const Table& table) {
  const FeatureNames names =
      table.names().empty() ? default_regression_names(table) : table.names();
  std::string csv = "take";
  for (std::size_t column = 0; column < table.width(); ++column) {
    const std::string& name = names[column];
    const bool has_meaning = kind_of_name(name) != ColumnName::plain || has_output_mark(name);
    append_text(csv, ',',
                column < table.inputs() ? csv_cell_of_text(name, has_meaning)
                                        : csv_cell_of_text(text(output_mark, name), false));
  }
  std::size_t take = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (!table.continues_take(row)) ++take;
    append_text(csv, '\n', take);
    for (const Real number : table.features(row)) append_text(csv, ',', number);
  }
  return csv + '\n';
}

}  // namespace

FeatureNames default_regression_names(const Table& table) {
  FeatureNames names;
  for (std::size_t input = 0; input < table.inputs(); ++input) names.push_back(text('f', input));
  for (std::size_t output = 0; output < table.outputs(); ++output) names.push_back(text(output));
  return names;
}

std::string csv_cell_of_text(const std::string& word, bool has_meaning) {
  check_label_text(word);
  const bool plain = starts_with_letter(word) && is_word(word) && !has_meaning;
  std::string marked = plain ? word : "'" + word;
  if (marked.find_first_of(" \t\r\n\",;") == std::string::npos) return marked;
  std::string quoted(csv_write(nullptr, 0, marked.data(), marked.size()), '\0');
  csv_write(quoted.data(), quoted.size(), marked.data(), marked.size());
  return quoted;
}

std::string csv_cell_of(const Label& label) {
  const std::string* word = std::get_if<std::string>(&label);
  return word == nullptr ? to_text(label) : csv_cell_of_text(*word, spells(*word, "total"));
}

std::string format_csv(const Table& table) {
  if (table.size() == 0) fail("there are no examples to write");
  if (table.outputs() > 0) return format_regression_csv(table);
  std::vector<std::string> cells;
  for (const Label& label : table.labels()) cells.push_back(csv_cell_of(label));
  std::string csv;
  for (std::size_t f = 0; f < table.width(); ++f) {
    const std::string name = table.name_of_column(f);
    append_text(csv, csv_cell_of_text(name, kind_of_name(name) != ColumnName::plain), ',');
  }
  csv += "label\n";
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const Real feature : table.features(row)) append_text(csv, feature, ',');
    append_text(csv, cells[table.class_of(row)], '\n');
  }
  return csv;
}

}  // namespace discern
