#pragma once

#include <cstddef>

namespace discern::testing {

// How often the calling thread has taken memory from the heap, in this program or in any library.
// Only the difference between two calls means anything.
std::size_t allocations_so_far();

}  // namespace discern::testing
