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
  // For each lone class, the squared distance within which `reject 0.05` lets input pass; else 0.
  std::vector<float> lone_radii = {};
  // A list of zeros, centred, and the squared distance within which input counts as one.
  std::vector<float> blank = {};
  float blank_radius = 0;

  [[nodiscard]] std::size_t scratch_size() const { return simd::room_for(space.outputs()); }
  // Whether to turn x away, at the price of this fraction of genuine inputs. x is as in a Query.
  [[nodiscard]] bool is_far(const float* x, float fraction, float* scratch) const noexcept;
  [[nodiscard]] Nearest nearest_to(const float* x, float* scratch) const noexcept;
  [[nodiscard]] float novelty(const Nearest& nearest) const noexcept;
  // The novelty that this fraction of genuine inputs exceeds.
  [[nodiscard]] float threshold(float fraction) const noexcept;
};

}  // namespace discern
