#include "core/formats/cell.hpp"

#include <fast_float/fast_float.h>
#include <utf8/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

// Spreadsheets write this for a minus in Swedish, Finnish and some other languages.
constexpr std::string_view typographic_minus = "\u2212";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

template <class Number>
bool parse_whole_cell(std::string_view cell, char decimal_mark, Number& number) {
  const char* const end = cell.data() + cell.size();
  const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
  return !cell.empty() &&
         fast_float::from_chars_advanced(cell.data(), end, number, options).ptr == end &&
         std::isfinite(number);
}

// Digits that are a name: as numbers, 007 would merge with 7, and 20240101 with 20240100.
bool is_code(std::string_view cell, Real number) {
  if (cell.starts_with('+')) return true;
  const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
  if (digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])) return true;
  double exact = 0;
  return std::ranges::all_of(digits, is_digit) && parse_whole_cell(cell, '.', exact) &&
         exact != static_cast<double>(number);
}

template <class Number>
std::optional<Number> parse_number_cell(std::string_view cell) {
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  Number number = 0;
  if (parse_whole_cell(cell, '.', number)) return number;
  if (!cell.ends_with(',') && parse_whole_cell(cell, ',', number)) return number;
  if (cell.starts_with(typographic_minus)) {
    const std::string plain = text('-', cell.substr(typographic_minus.size()));
    if (parse_whole_cell(plain, '.', number) || parse_whole_cell(plain, ',', number)) return number;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Real> number_in(std::string_view cell) { return parse_number_cell<Real>(cell); }

std::optional<double> precise_number_in(std::string_view cell) {
  return parse_number_cell<double>(cell);
}

bool is_word(std::string_view cell) {
  if (cell.empty() || number_in(cell)) return false;
  constexpr std::string_view formatted_number = "0123456789+-.,()% \u00A0\u202F\u2212";
  return std::ranges::none_of(cell, is_digit) ||
         cell.find_first_not_of(formatted_number) != std::string_view::npos;
}

bool starts_with_letter(std::string_view cell) {
  const auto first = static_cast<unsigned char>(cell.empty() ? 0 : cell.front());
  return first >= 0x80 || ((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z');
}

bool spells(std::string_view cell, std::string_view word) {
  return cell.size() == word.size() && lower_case(cell) == word;
}

void check_label_text(std::string_view word) {
  if (word.find('\0') != std::string_view::npos) fail("the label holds a NUL character");
  if (!utf8::is_valid(word.begin(), word.end())) {
    fail("the label ", excerpt(word), " is not UTF-8 text; save the file as UTF-8");
  }
}

Label label_in(std::string_view cell, bool decimal_comma) {
  if (cell.empty()) fail("the cell is empty; expected a label");
  check_label_text(cell);
  if (cell.starts_with('\'')) return std::string(cell.substr(1));
  if (decimal_comma || cell.find(',') == std::string_view::npos) {
    const std::optional<Real> number = number_in(cell);
    if (number && !is_code(cell, *number)) return *number;
  }
  return std::string(cell);
}

std::string excerpt(std::string_view cell) {
  constexpr std::size_t longest = 40;
  const std::string_view start = cell.substr(0, longest);
  std::string shown(start.begin(), utf8::find_invalid(start.begin(), start.end()));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' '; }, ' ');
  return text('\'', shown, shown.size() < cell.size() ? "...'" : "'");
}

}  // namespace discern
