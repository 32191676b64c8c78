#pragma once

#include <random>

#include "core/base/grid.hpp"
#include "core/signal/sound/hit_analyser.hpp"

namespace discern {

// Varies what a hit adds to the ringing, as one stroke of a drum differs from the next: smoothly in
// colour and envelope, and at random from cell to cell.
class HitVariations {
 public:
  // `amount` scales the changes in dB.
  HitVariations(unsigned seed, float amount);

  // The result lasts until the next call.
  std::span<const float> vary(std::span<const float> features);

 private:
  std::mt19937 random_;
  Grid<float> colours_;       // smooth gains, with a column for each cell
  std::vector<float> grain_;  // independent gains
  std::array<float, HitAnalyser::feature_count> varied_{};
};

}  // namespace discern
