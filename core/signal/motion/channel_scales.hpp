#pragma once

#include "core/base/stop.hpp"
#include "core/signal/motion/movement.hpp"

namespace discern {

// What to multiply each channel by: one over the geometric mean of its own spread and that of all
// channels. Its own alone would lift the noise of an idle joint, and none lets degrees drown g.
std::vector<float> balancing_scales(const MovementSet& set, const Stop& stop = {});

}  // namespace discern
