#pragma once

#include <optional>
#include <vector>

#include "core/numeric/algebra.hpp"

namespace discern {

// For each column of y, the slopes of a plane through 0 that gives it exactly, if there is one to
// believe in. Both matrices must be standardised.
std::vector<std::optional<Row>> exact_planes(const Matrix& x, const Matrix& y, const Stop& stop);

}  // namespace discern
