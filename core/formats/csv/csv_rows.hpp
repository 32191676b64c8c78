#pragma once

#include <csv.h>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace discern {

// Steps through the rows of CSV text that are not blank, holding one row at a time.
class CsvRows {
 public:
  CsvRows(std::string_view csv, char delimiter);
  ~CsvRows();
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;
  CsvRows(CsvRows&&) = delete;
  CsvRows& operator=(CsvRows&&) = delete;

  // False at the end. Throws an Error for an unclosed quote, an overlong row or too many lines.
  bool next();

  // The line on which the row starts, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  // Up to the last that is not empty; valid until next().
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
  // How many cells the row has with the empty ones at its end.
  [[nodiscard]] std::size_t padded_width() const { return padded_width_; }
  // Empty past the end of the row.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells_.size() ? cells_[column] : std::string_view();
  }

 private:
  void read_row();
  std::string_view take_line(std::size_t longest);
  [[noreturn]] void fail_on_quote() const;
  static void on_cell(void* bytes, std::size_t size, void* self) noexcept;
  static void on_row_end(int terminator, void* self) noexcept;

  csv_parser parser_{};
  std::string_view unread_;
  bool is_spaced_;
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
  bool row_ended_ = false;
  std::vector<char> cell_bytes_;
  std::vector<std::string_view> cells_;
  std::size_t padded_width_ = 0;
};

}  // namespace discern
