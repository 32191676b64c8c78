#include "core/io/csv.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace discern {

Table parse_csv(std::string_view bytes) {
  Table table;
  for (const auto line : bytes | std::views::split('\n') | std::views::drop(1)) {
    std::vector<Real> numbers;
    const char* at = line.begin();
    if (line.empty()) continue;
    for (const char* comma; (comma = std::find(at, line.end(), ',')) != line.end();
         at = comma + 1) {
      if (std::from_chars(at, comma, numbers.emplace_back()).ptr != comma)
        fail("expected a number");
    }
    Real number = 0;
    const bool is_number = std::from_chars(at, line.end(), number).ptr == line.end();
    table.add(is_number ? Label(number) : Label(std::string(at, line.end())), numbers);
  }
  return table;
}

}  // namespace discern
