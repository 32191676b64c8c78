#pragma once

#include <optional>
#include <vector>

#include "core/methods/regress/observations.hpp"

namespace discern {

// For each column of y, the slopes of a plane through 0 that gives it exactly, if there is one to
// believe in.
std::vector<std::optional<Row>> exact_planes(const Observations& seen, const Stop& stop);

}  // namespace discern
