#pragma once

#include <cstddef>

#include "core/data/table.hpp"

namespace discern::testing {

// Round Gaussian clouds of deviation 1, labelled 0, 1, 2… and listed in turn. Cloud c is centred
// on axis c % features, one `spacing` further out for each earlier cloud on that axis, so any two
// centres are at least `spacing` apart.
struct Clouds {
  std::size_t classes = 3;
  std::size_t per_class = 10;
  std::size_t features = 4;
  double spacing = 12;
  unsigned seed = 1;
};

Table draw(const Clouds& clouds);

// Enough for any method to need a worker thread, and little enough for the sanitizers.
inline constexpr Clouds large_set{.classes = 4, .per_class = 260, .features = 4};

}  // namespace discern::testing
