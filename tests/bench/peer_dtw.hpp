// Plain dynamic time warping with squared Euclidean distances, as a yardstick for speed.
#pragma once

#include <span>
#include <vector>

#include "core/base/grid.hpp"

namespace discern::testing {

// The index of the take that is nearest to the movement.
std::size_t nearest_by_dtw(const std::vector<Grid<float>>& takes, const Grid<float>& movement);

// A match may begin at any frame (Sakurai, Faloutsos and Yamamuro's SPRING, 2007).
class SubsequenceDtw {
 public:
  explicit SubsequenceDtw(std::vector<Grid<float>> takes);

  // The least cost, per frame of its take, of a match that ends with this frame.
  float frame(std::span<const float> values);

 private:
  std::vector<Grid<float>> takes_;
  std::vector<std::vector<float>> costs_;
};

}  // namespace discern::testing
