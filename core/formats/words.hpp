// What the readers of plain-text formats share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/label.hpp"

namespace discern {

inline constexpr std::string_view white_space = " \t\r\n\f\v";

std::string lower_case(std::string_view word);
std::string_view trimmed(std::string_view piece);
std::string_view without_byte_order_mark(std::string_view bytes);

// Each takes from the front of `rest`. The word is empty at the end of the text.
std::string_view take_word(std::string_view& rest);
std::string_view take_line(std::string_view& rest);

// The number of the line, from 1, on which `piece` of `whole` starts.
std::size_t line_of(std::string_view whole, std::string_view piece);

// The first few, parted by commas, and how many more there are.
std::string listed(const std::vector<std::string>& names);

// Each throws an Error that quotes the word.
Real feature_in(std::string_view word);
std::size_t count_in(std::string_view word);

}  // namespace discern
