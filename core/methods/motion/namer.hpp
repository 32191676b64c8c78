#pragma once

#include "core/base/stop.hpp"
#include "core/methods/motion/naming_features.hpp"
#include "core/signal/motion/movement.hpp"

namespace discern {

// Names a movement whose start and end are given: a linear machine on NamingFeatures, fitted by
// ridge regression to the takes and to imagined variations of them.
class Namer {
 public:
  // To the takes of a class.
  struct Ratios {
    float speed;
    float size;
  };

  // The same set and seed give the same namer.
  Namer(const MovementSet& set, unsigned seed, const Stop& stop);

  [[nodiscard]] std::size_t scratch_size() const;
  // Fills in each class's probability. Allocates nothing, whatever the movement's length.
  void name(MovementView movement, float* scratch, std::span<float> probabilities) const noexcept;
  // A ratio is 1 where the takes or the movement have no duration, or no size.
  [[nodiscard]] Ratios ratios(MovementView movement, std::size_t class_index,
                              float* scratch) const noexcept;

 private:
  // The means of a class's takes.
  struct Usual {
    float duration_ms = 0;
    float spread = 0;
  };

  bool keeps_stillness_ = false;
  NamingFeatures features_;
  std::vector<float> centre_;  // of the features
  Grid<float> weights_;        // a row for each class
  std::vector<Usual> usual_;
};

}  // namespace discern
