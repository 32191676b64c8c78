#pragma once

#include <span>
#include <vector>

#include "core/base/stop.hpp"
#include "core/signal/sound/held_analyser.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {

// Names moments of held sounds by the nearest of some prototypes of each class, in a space where
// what varies within a class, such as the pitch, counts for little.
class HeldModel {
 public:
  // There must be at least one sound.
  HeldModel(const SoundSet& set, unsigned seed, const Stop& stop);

  [[nodiscard]] std::size_t class_count() const { return class_count_; }
  // A typical level of the quietest class.
  [[nodiscard]] float level_db() const { return level_db_; }

  // Fills in the squared distance to each class and, last, to the ignored sounds.
  void measure(const HeldFrame& frame, std::span<float> distances) const noexcept;
  // From 0 to 1: the share of taught sound that is nearer than this to the other notes of its
  // class.
  [[nodiscard]] float novelty(float distance) const noexcept;

 private:
  using Point = std::array<float, HeldFrame::size>;

  std::size_t class_count_;
  float level_db_ = HUGE_VALF;
  std::vector<Point> whitener_;
  std::vector<Point> prototypes_;
  std::vector<std::int32_t> classes_;   // of each prototype
  std::vector<float> squares_;          // of its length
  std::vector<float> usual_distances_;  // rising
};

}  // namespace discern
