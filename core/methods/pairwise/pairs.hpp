#pragma once

#include <cstdint>
#include <vector>

namespace discern {

// Two classes, or two sets, that a plane is to separate.
struct Pair {
  std::uint32_t positive;
  std::uint32_t negative;
};

// In the order (0 1), (0 2), (1 2), (0 3), …
inline std::vector<Pair> all_pairs(std::size_t count) {
  std::vector<Pair> pairs;
  for (std::uint32_t later = 1; later < count; ++later) {
    for (std::uint32_t earlier = 0; earlier < later; ++earlier) pairs.push_back({earlier, later});
  }
  return pairs;
}

}  // namespace discern
