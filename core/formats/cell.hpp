#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/data/label.hpp"

namespace discern {

// The finite number that fills a cell, written with a decimal point or a decimal comma.
std::optional<Real> number_in(std::string_view cell);
// The same in double precision, which a timestamp needs.
std::optional<double> precise_number_in(std::string_view cell);

// Whether a cell is neither empty nor a number, not even one formatted like 1 200 or (5%).
bool is_word(std::string_view cell);

// Any character beyond ASCII counts as a letter.
bool starts_with_letter(std::string_view cell);

// Whether a cell is this lower-case word, in any letter case.
bool spells(std::string_view cell, std::string_view word);

// Throws an Error unless it is UTF-8 without a NUL.
void check_label_text(std::string_view word);

// A plain number is a number label. All else is text, and so is whatever follows a leading
// apostrophe, as in a spreadsheet. Throws an Error for an empty cell or one that is not UTF-8.
Label label_in(std::string_view cell, bool decimal_comma);

// The start of a cell in quotes, fit for a message whatever bytes it holds.
std::string excerpt(std::string_view cell);

}  // namespace discern
