#pragma once

#include <cstddef>
#include <functional>

#include "tests/support/box.hpp"

namespace discern::testing {

// In seconds.
struct Elapsed {
  double cpu = 0;  // of this thread alone, so that other programs hardly disturb it
  double wall = 0;
};

Elapsed time_once(const std::function<void()>& work);

// The CPU time, in nanoseconds per item, of the fastest of several passes over `items` items.
double best_ns_per_item(std::size_t items, const std::function<void()>& pass);

// The time per row of sending each as a list, net of the same lists through [list length], the
// floor for any Pd object. Disconnects the box's outlets, as those of [list length] are.
double net_ns_per_list(Box& box, const Table& rows);
double floor_ns_per_list(const Table& rows);

}  // namespace discern::testing
