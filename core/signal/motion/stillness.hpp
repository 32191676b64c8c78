#pragma once

#include "core/signal/motion/movement.hpp"

namespace discern {

// The movement without the stillness at its ends: frames that stay close to the first, or to the
// last, compared with how far it goes. An activity that never rests leaves them at once, and so is
// kept. `scales` multiplies each channel; without it they count as they are. Allocates nothing.
MovementView without_stillness(MovementView movement, std::span<const float> scales = {}) noexcept;

}  // namespace discern
