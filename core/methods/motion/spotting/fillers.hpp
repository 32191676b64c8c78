#pragma once

#include <random>

#include "core/signal/motion/windows/shape.hpp"

namespace discern {

// Movement that is like the lesson's but is no gesture: pieces of these windows, some of them
// played backwards or upside down, joined end to end.
std::vector<WindowShape> imagine_fillers(std::span<const Window> windows, std::mt19937& random);

// How near the nearest few of them come to a shape.
float chance_distance(const WindowShape& shape, std::span<const WindowShape> fillers);

}  // namespace discern
