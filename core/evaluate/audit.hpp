#pragma once

#include "core/evaluate/report.hpp"
#include "core/learn/method.hpp"

namespace discern {

// Cross-validates a method with its whole search, and looks into the examples and features too.
// Throws an Error if no example can be held out.
Report audit(const Examples& examples, const Method& method, const Settings& settings,
             const Caution& caution, const Stop& stop);

}  // namespace discern
