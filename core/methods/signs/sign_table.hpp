#pragma once

#include "core/base/grid.hpp"
#include "core/data/classes.hpp"

namespace discern {

// The table that the given codes, one for each class, stand for. A class whose code is empty gets a
// further function, positive for it alone; if all are empty, that is the default table.
Grid<std::int8_t> sign_table(std::span<const Code> codes);

std::vector<Code> codes_of(const Classes& classes);

// Throws an Error if giving this code to a class would leave two classes that no function tells
// apart, or codes of different lengths.
void check_code(const Classes& classes, const Label& label, const Code& code);

}  // namespace discern
