#pragma once

#include <string>
#include <string_view>

#include "core/data/table.hpp"

namespace discern {

// The labelled examples in the bytes of a CSV file, in any of the forms in docs/files.md.
// An Error gives the line and column of a bad cell, both counted from 1 as editors do.
Table parse_csv(std::string_view bytes);

// With a header. Spreadsheets take every word in it as text, and parse_csv() reads it back exactly.
std::string format_csv(const Table& table);

}  // namespace discern
