#pragma once

#include "core/base/stop.hpp"
#include "core/signal/motion/movement.hpp"

namespace discern {

// The channels that hold nothing but steady white noise in every take. If no other channel moves,
// there are none.
std::vector<std::size_t> noise_channels(const MovementSet& set, const Stop& stop);

}  // namespace discern
