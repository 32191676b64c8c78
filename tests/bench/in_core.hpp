// The same work as through Pd, on the core alone.
#pragma once

#include "tests/bench/peers.hpp"

namespace discern::testing {

// `typed` is as in an object box. Fills in the times of training, on this thread, and of a
// decision.
Measurement measure_in_core(const std::string& typed, const Table& train, const Table& test);

// The time to build the nearest-neighbour index, on the rows that nanoflann gets.
double index_seconds(const PeerRows& rows);

}  // namespace discern::testing
