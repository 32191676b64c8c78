#pragma once

#include "core/signal/motion/windows/window.hpp"

namespace discern {

// What a window looks like, apart from its place and size. Each point has its pose about the
// centre, its direction of travel and its spread.
class WindowShape {
 public:
  explicit WindowShape(std::size_t axes);

  // Finds the centre and the size, which may be enough to rule a window out.
  void measure(const Window& window) noexcept;
  // After measure(), for a size above 0.
  void describe(const Window& window) noexcept;

  [[nodiscard]] const Pose& centre() const { return centre_; }
  // The root mean square distance from the centre.
  [[nodiscard]] float size() const { return size_; }

  // The mean squared distance between the points, once `other` is warped in time to suit these.
  // It may give infinity for any distance above `limit`.
  [[nodiscard]] float distance(const WindowShape& other, float limit) const noexcept;

 private:
  // Warping reaches past the ends, so each row has a margin.
  static constexpr std::size_t margin = 8;
  static constexpr std::size_t row_length = window_points + 2 * margin;

  [[nodiscard]] float* feature(std::size_t row) { return &features_[row * row_length + margin]; }

  Pose centre_{};
  float size_ = 0;
  std::vector<float> features_;  // a row for each
  // Half of each point's squared length; huge in the margins.
  std::array<float, row_length> half_squares_{};
};

}  // namespace discern
