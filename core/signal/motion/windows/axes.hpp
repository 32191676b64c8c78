#pragma once

#include <array>

#include "core/base/stop.hpp"
#include "core/signal/motion/movement.hpp"

namespace discern {

inline constexpr std::size_t most_axes = 8;

// A frame along the axes. Entries past their count are 0.
using Pose = std::array<float, most_axes>;

inline float squared_pose_distance(const Pose& a, const Pose& b) {
  float sum = 0;
  for (std::size_t i = 0; i < most_axes; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

// The few directions in which the takes move most, once their channels are scaled.
class MotionAxes {
 public:
  MotionAxes(std::span<const MovementView> takes, std::span<const float> scales, const Stop& stop);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] Pose pose_of(std::span<const float> frame) const noexcept;

 private:
  std::size_t count_;
  std::vector<float> origin_;
  std::vector<Pose> weights_;  // for each channel
};

}  // namespace discern
