#pragma once

#include "core/signal/motion/movement.hpp"

namespace discern {

// Resamples by time: fills `bins`, frame by frame, with the movement's mean over each of as many
// equal spans. Means make the result nearly the same at any frame rate. Allocates nothing.
void average_into_bins(MovementView movement, std::span<float> bins) noexcept;

}  // namespace discern
