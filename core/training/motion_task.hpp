#pragma once

#include "core/training/task.hpp"

namespace discern {

// Naming movements, and finding them in a stream.
const Task& motion_task();

}  // namespace discern
