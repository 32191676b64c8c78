#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <vector>

namespace discern {

using Rows = std::vector<std::uint32_t>;

inline Rows first_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

// At most `most` of the rows, evenly spread.
inline Rows thinned(std::span<const std::uint32_t> rows, std::size_t most) {
  Rows kept(std::min(rows.size(), most));
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = rows[i * rows.size() / kept.size()];
  return kept;
}

// At most `most` of the rows, at random and in random order.
inline Rows sample_of(Rows rows, std::size_t most, std::mt19937& random) {
  most = std::min(most, rows.size());
  for (std::size_t i = 0; i < most; ++i) std::swap(rows[i], rows[i + random() % (rows.size() - i)]);
  rows.resize(most);
  return rows;
}

}  // namespace discern
