#pragma once

#include <array>

#include "core/base/grid.hpp"
#include "core/base/stop.hpp"
#include "core/signal/sound/onset_detector.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {

// The onsets that the detector found in an imagined performance.
struct ImaginedOnsets {
  static constexpr std::int32_t none = -1;
  // The sounds of the set that began at an onset: none, one, or two of different classes.
  using Struck = std::array<std::int32_t, 2>;

  Grid<float> features;
  std::vector<Struck> struck;
};

struct PerformancePlan {
  double window_ms;
  bool pairs;  // whether hits may fall together
  OnsetDetector::Options onsets;
  unsigned seed;
};

// Plays the set's hits in random order, so that they ring into each other, over noise and over the
// ignored sound. Every class is played equally often.
ImaginedOnsets imagine_performance(const SoundSet& set, const PerformancePlan& plan,
                                   const Stop& stop);

}  // namespace discern
