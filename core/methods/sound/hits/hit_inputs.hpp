#pragma once

#include "core/signal/sound/hit_analyser.hpp"

namespace discern {

// Turns a hit's features into a network's inputs, which do not depend on its level.
class HitInputs {
 public:
  static constexpr std::size_t count = 2 * HitAnalyser::cells;

  // Cells that a lesson at this rate could not hear are left out.
  explicit HitInputs(double lesson_rate);

  // `inputs` has simd::room_for() the count.
  void fill(std::span<const float> features, float* inputs) const noexcept;

 private:
  std::array<float, HitAnalyser::cells> audible_{};  // 1 or 0
};

}  // namespace discern
