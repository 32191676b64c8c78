// The cells of a CSV file that hold numbers.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"

namespace discern {

inline std::string cell_position(std::size_t line, std::size_t column) {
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

inline Real feature_in_cell(std::string_view cell) {
  if (cell.empty()) fail("the cell is empty; expected a number");
  const std::optional<Real> number = number_in(cell);
  if (!number || std::abs(*number) > static_cast<Real>(limits::magnitude)) {
    fail("got ", excerpt(cell), "; expected a plain number between -1e15 and 1e15");
  }
  return *number;
}

}  // namespace discern
