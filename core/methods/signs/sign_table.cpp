#include "core/methods/signs/sign_table.hpp"

#include <algorithm>

#include "core/base/limits.hpp"

namespace discern {

Grid<std::int8_t> sign_table(std::span<const Code> codes) {
  std::size_t given = 0;
  std::size_t further = 0;
  for (const Code& code : codes) {
    given = std::max(given, code.size());
    if (code.empty()) ++further;
  }
  Grid<std::int8_t> table(codes.size(), given + further);
  for (std::size_t c = 0, next = given; c < codes.size(); ++c) {
    const std::span<std::int8_t> row = table.row(c);
    std::copy(codes[c].begin(), codes[c].end(), row.begin());
    std::fill_n(row.rbegin(), further, -1);
    if (codes[c].empty()) row[next++] = 1;
  }
  return table;
}

std::vector<Code> codes_of(const Classes& classes) {
  std::vector<Code> codes;
  for (std::size_t c = 0; c < classes.size(); ++c) codes.push_back(classes[c].code);
  return codes;
}

void check_code(const Classes& classes, const Label& label, const Code& code) {
  if (code.size() > limits::classes) fail("got ", code.size(), " signs; the limit is 1000");
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const Class& other = classes[c];
    if (other.label == label || other.code.empty()) continue;
    if (other.code.size() != code.size()) {
      fail("got ", code.size(), " signs, but the code of '", to_text(other.label), "' has ",
           other.code.size(), "; send 'code default' to start another table");
    }
    const auto compatible = [](std::int8_t a, std::int8_t b) { return a * b >= 0; };
    if (std::equal(code.begin(), code.end(), other.code.begin(), compatible)) {
      fail("no function would tell '", to_text(label), "' from '", to_text(other.label),
           "'; their codes need opposite signs in some place");
    }
  }
}

}  // namespace discern
