#pragma once

#include <cstddef>
#include <vector>

namespace discern {

// A linear function, w… b, and its place in a model. What `first` and `second` count, classes or
// plain indices, is the method's PlaneForm.
struct Plane {
  std::size_t first = 0;
  std::size_t second = 0;
  std::vector<double> weights;
  std::vector<double> prototype = {};  // the point that it stands for, if any
};

}  // namespace discern
