#pragma once

#include <cstddef>
#include <functional>

#include "tests/bench/measurement.hpp"
#include "tests/support/box.hpp"

namespace discern::testing {

// In seconds.
struct Elapsed {
  double cpu = 0;  // of this thread alone, so that other programs hardly disturb it
  double wall = 0;
};

Elapsed time_once(const std::function<void()>& work);

// Of all threads, since ours train on workers.
double processor_seconds(const std::function<void()>& work);

// The CPU time, in nanoseconds per item, of the fastest of several passes over `items` items.
double best_ns_per_item(std::size_t items, const std::function<void()>& pass);

// Times 1,000 single calls, net of the clock's own cost. With `cold`, each comes after the L1 and
// L2 caches have been filled with other things, as the rest of a patch would do.
Spread spread_of(std::size_t count, const std::function<void(std::size_t)>& decide, bool cold);

// Here decide(i) makes the i-th of `count` decisions.
template <class Decide>
double mean_decision_ns(std::size_t count, Decide decide) {
  return best_ns_per_item(count, [&] {
    for (std::size_t i = 0; i < count; ++i) decide(i);
  });
}

// Fills in that mean, and the spreads.
template <class Decide>
void time_decisions(std::size_t count, Decide decide, Measurement& result) {
  result.decision_ns = mean_decision_ns(count, decide);
  result.warm = spread_of(count, decide, false);
  result.cold = spread_of(count, decide, true);
}

// The same for sending each row as a list, net of the same lists through [list length], the
// floor for any Pd object. Disconnects the box's outlets, as those of [list length] are.
void time_lists(Box& box, const Table& rows, Measurement& result);
// Its mean alone, which is far quicker to measure.
double net_ns_per_list(Box& box, const Table& rows);
double floor_ns_per_list(const Table& rows);

}  // namespace discern::testing
