#pragma once

#include <random>

#include "core/base/grid.hpp"

namespace discern {

// Varies a hit's features as one stroke of a drum differs from the next.
class HitVariations {
 public:
  explicit HitVariations(unsigned seed);

  void vary(std::span<const float> features, std::span<float> varied);

 private:
  std::mt19937 random_;
  Grid<float> colours_;       // smooth gains, with a column for each cell
  std::vector<float> grain_;  // independent gains
};

}  // namespace discern
