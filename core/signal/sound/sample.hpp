#pragma once

#include <cmath>
#include <concepts>

namespace discern {

// False for NaN, infinity, and what a filter gives as it blows up.
template <std::floating_point Number>
bool is_sane_sample(Number sample) {
  return std::abs(sample) < Number{1e6};
}

}  // namespace discern
