// Values picked by their rank. Each function reorders its range, which must not be empty.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>

namespace discern {

// Rank 0 is the least.
template <std::ranges::random_access_range Values>
std::ranges::range_value_t<Values> nth_value(Values& values, std::size_t rank) {
  const auto nth = std::ranges::begin(values) + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(values, nth);
  return *nth;
}

// Of an even count, the greater of the middle two.
template <std::ranges::random_access_range Values>
std::ranges::range_value_t<Values> median_of(Values& values) {
  return nth_value(values, std::ranges::size(values) / 2);
}

}  // namespace discern
