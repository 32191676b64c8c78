#pragma once

#include <cstdint>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/stop.hpp"

namespace discern {

// A matrix of bits: column j of a row is bit j % 64 of its word j / 64.
using BitMatrix = Grid<std::uint64_t>;

// The fewest rows that together have a 1 in every column in which any row has one, in ascending
// order. It is exact unless the matrix stays large after reduction; then it is the best found from
// a greedy start within a fixed number of steps.
std::vector<std::uint32_t> shortest_cover(const BitMatrix& matrix, const Stop& stop);

}  // namespace discern
