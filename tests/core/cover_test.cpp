#include "core/methods/tree/cover.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <random>

namespace discern::test {
namespace {

template <class Rows>
std::uint64_t covered_by(const BitMatrix& matrix, Rows is_taken) {
  std::uint64_t bits = 0;
  for (std::uint32_t row = 0; row < matrix.rows(); ++row)
    bits |= is_taken(row) ? matrix.values[row] : 0;
  return bits;
}

}  // namespace

TEST_CASE("the shortest cover is as short as exhaustive search finds") {
  std::mt19937_64 random(11);
  for (int round = 0; round < 150; ++round) {
    BitMatrix matrix(4 + random() % 8, 1);
    for (std::uint64_t& row : matrix.values) {
      row = random() & 0xFFFFU;
      row &= random();
    }
    const std::uint64_t all = covered_by(matrix, [](std::uint32_t) { return true; });
    int fewest = 64;
    for (unsigned subset = 0; subset < 1U << matrix.rows(); ++subset) {
      if (covered_by(matrix, [&](std::uint32_t row) { return (subset >> row & 1U) != 0; }) == all) {
        fewest = std::min(fewest, std::popcount(subset));
      }
    }
    const std::vector<std::uint32_t> cover = shortest_cover(matrix, Stop());
    CHECK(cover.size() == fewest);
    CHECK(covered_by(matrix, [&](std::uint32_t row) {
            return std::ranges::binary_search(cover, row);
          }) == all);
  }
}

TEST_CASE("a matrix too large for exact search is still covered") {
  BitMatrix matrix(2000, 1);
  for (std::size_t row = 0; row < matrix.rows(); ++row) matrix.values[row] = 1ULL << (row % 64);
  matrix.values[1500] = 0xFFFFFFFF;
  CHECK(shortest_cover(matrix, Stop()).size() == 1 + 32);
}

}  // namespace discern::test
