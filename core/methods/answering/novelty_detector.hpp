#pragma once

#include "core/numeric/neighbours.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// Tells inputs that are unlike every example.
struct NoveltyDetector {
  struct Nearest {
    float distance;  // squared, to the nearest example
    std::size_t class_index;
    float rival_distance;
  };

  Transform space;
  Neighbours examples;
  // For each class, the squared distance at which a new example of it usually lies.
  std::vector<float> reaches = {};
  std::vector<float> genuine = {};  // the novelty of held-out examples, in ascending order

  [[nodiscard]] std::size_t scratch_size() const { return simd::room_for(space.outputs()); }
  // x is as in a Query.
  [[nodiscard]] Nearest nearest_to(const float* x, float* scratch) const noexcept;
  [[nodiscard]] float novelty(const Nearest& nearest) const noexcept;
  // The novelty that this fraction of genuine inputs exceeds.
  [[nodiscard]] float threshold(float fraction) const noexcept;
};

}  // namespace discern
