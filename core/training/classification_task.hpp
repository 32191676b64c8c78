#pragma once

#include "core/methods/method.hpp"
#include "core/training/task.hpp"

namespace discern {

// Naming the class of a list, by one of the catalogue's methods.
const Task& classification_task(const Method& method);

}  // namespace discern
