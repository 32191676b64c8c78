#pragma once

#include "core/training/task.hpp"

namespace discern {

// Continuous outputs for a list.
const Task& regression_task();

}  // namespace discern
