#pragma once

#include "core/model/neighbours.hpp"
#include "core/model/transform.hpp"

namespace discern {

// Tells inputs that are unlike every example.
struct Guard {
  struct Sighting {
    float distance;  // squared, to the nearest example
    std::size_t class_index;
    float rival_distance;
  };

  Transform space;
  Neighbours examples;
  // For each class, the squared distance at which a new example of it usually lies.
  std::vector<float> reaches = {};
  std::vector<float> genuine = {};  // the strangeness of held-out examples, in ascending order

  [[nodiscard]] std::size_t scratch_size() const { return simd::room_for(space.outputs()); }
  // x is as in a Query.
  [[nodiscard]] Sighting sight(const float* x, float* scratch) const noexcept;
  [[nodiscard]] float strangeness(const Sighting& sighting) const noexcept;
  // The strangeness that this fraction of genuine inputs exceeds.
  [[nodiscard]] float threshold(float fraction) const noexcept;
};

}  // namespace discern
