#pragma once

#include <array>

#include "core/base/grid.hpp"
#include "core/base/stop.hpp"
#include "core/signal/sound/onset_detector.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {

// The set's own hits in their order, then the onsets that the detector found in a performance.
struct ImaginedOnsets {
  // What began at an onset: two sounds or classes, one and `none`, or neither.
  using Pair = std::array<std::int32_t, 2>;
  static constexpr std::int32_t none = -1;
  static constexpr Pair neither{none, none};

  [[nodiscard]] Pair classes_of(std::size_t row, const SoundSet& set) const {
    Pair classes = sounds[row];
    for (std::int32_t& each : classes) each = each == none ? none : set.classes[each];
    return classes;
  }

  Grid<float> features;
  std::vector<Pair> sounds;
};

struct PerformancePlan {
  std::size_t passages;          // of a dozen hits, and as many again of one
  std::size_t ignored_passages;  // of two seconds; 0 if nothing is ignored
  double window_ms;
  bool pairs;  // whether hits of two classes may fall together
  OnsetDetector::Options onsets;
  unsigned seed;
};

// Plays the set's hits in random order, so that they ring into each other, over noise and over the
// ignored sound; and then the ignored sound alone. Every class is played equally often.
ImaginedOnsets imagine_performance(const SoundSet& set, const PerformancePlan& plan,
                                   const Stop& stop);

}  // namespace discern
