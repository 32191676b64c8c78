// What the sections on movements and on sounds share.
#pragma once

#include <string>
#include <vector>

#include "tests/bench/sections.hpp"
#include "tests/support/reply.hpp"

namespace discern::testing {

using Part = std::pair<std::string, void (*)()>;
// Runs those that are named or, if none is, all.
void run_parts(const std::vector<Part>& all, const Arguments& names);

using Cells = std::vector<std::string>;
// Of a file in ../shared/signals. Tabs part the cells, unless it is a .csv.
std::vector<Cells> cells_in(const std::string& path);
// The same without the header.
std::vector<Cells> rows_in(const std::string& path);

// Throws if the reply holds an error.
Reply faultless(Reply reply);

}  // namespace discern::testing
