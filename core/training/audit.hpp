#pragma once

#include "core/methods/method.hpp"
#include "core/training/report.hpp"

namespace discern {

// Cross-validates a method with its whole search, and looks into the examples and features too.
// Throws an Error if no example can be held out.
Report audit(const Dataset& examples, const Method& method, const Settings& settings,
             const Stop& stop);

}  // namespace discern
