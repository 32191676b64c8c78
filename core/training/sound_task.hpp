#pragma once

#include "core/training/task.hpp"

namespace discern {

// Naming hits and held sounds.
const Task& sound_task();

}  // namespace discern
