#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace discern {

// A copy of one row of CsvRows.
struct CsvRow {
  std::size_t line = 0;
  std::size_t padded_width = 0;
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

// The top of a CSV file, without its titles.
struct CsvHead {
  char delimiter = ',';
  std::optional<CsvRow> header;
  std::vector<CsvRow> examples;  // the first few, at least one
  std::size_t width = 0;         // of most of those
};

// Finds the delimiter, and tells titles, header and examples apart. A row that may be a damaged
// example is kept as one, to be reported later. Throws an Error if there are no examples.
CsvHead read_csv_head(std::string_view csv, bool spaced = false);

// Without its byte-order mark. Throws an Error for UTF-16 and workbooks.
std::string_view csv_text(std::string_view bytes);

}  // namespace discern
