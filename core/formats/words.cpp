#include "core/formats/words.hpp"

#include <algorithm>
#include <charconv>

#include "core/formats/cell.hpp"

namespace discern {

std::string lower_case(std::string_view word) {
  std::string lower(word);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trimmed(std::string_view piece) {
  piece.remove_prefix(std::min(piece.find_first_not_of(white_space), piece.size()));
  return piece.substr(0, piece.find_last_not_of(white_space) + 1);
}

std::string_view without_byte_order_mark(std::string_view bytes) {
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view take_word(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(white_space), rest.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(white_space));
  rest.remove_prefix(word.size());
  return word;
}

std::string_view take_line(std::string_view& rest) {
  const auto end =
      std::find_if(rest.begin(), rest.end(), [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line = rest.substr(0, end - rest.begin());
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return trimmed(line);
}

std::size_t line_of(std::string_view whole, std::string_view piece) {
  const std::string_view before = whole.substr(0, piece.data() - whole.data());
  return 1 + std::max(std::count(before.begin(), before.end(), '\n'),
                      std::count(before.begin(), before.end(), '\r'));
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t most_listed = 8;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i)
    append_text(list, i > 0 ? ", " : "", names[i]);
  if (names.size() > most_listed) append_text(list, " and ", names.size() - most_listed, " more");
  return list;
}

Real feature_in(std::string_view word) {
  if (word.empty()) fail("a number is missing");
  const std::optional<Real> number =
      word.find(',') == std::string_view::npos ? number_in(word) : std::nullopt;
  if (!number) fail("expected a finite number, not ", excerpt(word));
  return *number;
}

std::size_t count_in(std::string_view word) {
  std::size_t count = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), count);
  if (failure != std::errc() || end != word.data() + word.size()) {
    fail("expected a whole number, not ", excerpt(word));
  }
  return count;
}

}  // namespace discern
