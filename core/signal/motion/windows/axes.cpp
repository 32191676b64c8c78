#include "core/signal/motion/windows/axes.hpp"

#include "core/numeric/algebra.hpp"

namespace discern {
namespace {

constexpr float farthest_pose = 1e6F;  // the takes' spread is about 1

}  // namespace

MotionAxes::MotionAxes(std::span<const MovementView> takes, std::span<const float> scales,
                       const Stop& stop)
    : count_(std::min(most_axes, takes[0].channels())),
      origin_(takes[0].frame(0).begin(), takes[0].frame(0).end()),
      weights_(origin_.size()) {
  const auto channels = static_cast<Index>(origin_.size());
  // Each take counts alike, and about its own mean: where it was made is not movement.
  Matrix covariance = Matrix::Zero(channels, channels);
  for (const MovementView& take : takes) {
    const Eigen::Map<const Matrix> frames(take.values.data(), static_cast<Index>(take.size()),
                                          channels);
    covariance += scatter(frames, group_means(frames, {}, 1).cast<float>(), {}, {}, stop) /
                  static_cast<float>(take.size() * takes.size());
  }
  const auto scaling = as_column(scales).asDiagonal();
  const Matrix axes = principal_axes(scaling * covariance * scaling);
  for (Index c = 0; c < channels; ++c) {
    for (std::size_t a = 0; a < count_; ++a) {
      weights_[c][a] = axes(static_cast<Index>(a), c) * scales[c];
    }
  }
}

Pose MotionAxes::pose_of(std::span<const float> frame) const noexcept {
  Pose pose{};
  for (std::size_t c = 0; c < weights_.size(); ++c) {
    const float value = frame[c] - origin_[c];
#pragma GCC unroll 16
    for (std::size_t a = 0; a < most_axes; ++a) pose[a] += value * weights_[c][a];
  }
  // A wild frame must not leave infinity or NaN in the running sums.
  for (float& each : pose) each = std::abs(each) < farthest_pose ? each : farthest_pose;
  return pose;
}

}  // namespace discern
