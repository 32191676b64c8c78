#include "tests/bench/parts.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"

namespace discern::testing {

void run_parts(const std::vector<Part>& all, const Arguments& names) {
  std::string known;
  for (const Part& part : all) append_text(known, " ", part.first);
  for (const std::string& name : names) {
    if (std::ranges::count(all, name, &Part::first) == 0) {
      fail("no part is called '", name, "'; the parts are:", known);
    }
  }
  for (const auto& [name, run] : all) {
    if (!names.empty() && std::ranges::count(names, name) == 0) continue;
    std::printf("\n-- %s\n", name.c_str());
    run();
  }
}

std::vector<Cells> cells_in(const std::string& path) {
  std::ifstream file(path);
  if (!file) fail("cannot read ", path);
  std::vector<Cells> rows;
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, path.ends_with(".csv") ? ',' : '\t');) {
      rows.back().push_back(cell);
    }
  }
  return rows;
}

std::vector<Cells> rows_in(const std::string& path) {
  std::vector<Cells> rows = cells_in(path);
  rows.erase(rows.begin());
  return rows;
}

Reply faultless(Reply reply) {
  if (!reply.errors.empty()) fail(reply.errors[0]);
  return reply;
}

}  // namespace discern::testing
