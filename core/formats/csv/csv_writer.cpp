#include <csv.h>

#include "core/formats/cell.hpp"
#include "core/formats/csv/csv.hpp"

namespace discern {
namespace {

std::string cell_of(const Label& label) {
  const std::string* word = std::get_if<std::string>(&label);
  if (word == nullptr) return to_text(label);
  check_label_text(*word);
  // A leading apostrophe keeps a spreadsheet from taking the text for a formula, a number or a
  // date.
  const auto first = static_cast<unsigned char>(word->empty() ? 0 : word->front());
  const bool starts_with_letter =
      first >= 0x80 || ((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z');
  const bool plain = starts_with_letter && !spells(*word, "total") && is_word(*word);
  std::string marked = plain ? *word : "'" + *word;
  if (marked.find_first_of(" \t\r\n\",;") == std::string::npos) return marked;
  std::string quoted(csv_write(nullptr, 0, marked.data(), marked.size()), '\0');
  csv_write(quoted.data(), quoted.size(), marked.data(), marked.size());
  return quoted;
}

}  // namespace

std::string format_csv(const Table& table) {
  if (table.size() == 0) fail("there are no examples to write");
  std::vector<std::string> cells;
  for (const Label& label : table.labels()) cells.push_back(cell_of(label));
  std::string csv;
  for (std::size_t f = 0; f < table.width(); ++f) csv += text("f", f, ",");
  csv += "label\n";
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const Real feature : table.features(row)) append_text(csv, feature, ',');
    append_text(csv, cells[table.class_of(row)], '\n');
  }
  return csv;
}

}  // namespace discern
