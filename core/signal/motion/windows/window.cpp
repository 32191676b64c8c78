#include "core/signal/motion/windows/window.hpp"

#include "core/simd/four.hpp"

namespace discern {

void Window::start(const Pose& pose, double now_ms) noexcept {
  for (std::size_t a = 0; a < axes_; ++a) {
    means_[a].fill(pose[a]);
    spreads_[a].fill(0);
  }
  end_ms_ = now_ms;
  origin_ = pose;
  sum_ = squares_ = {};
}

// Over a straight piece, the mean is its middle and the variance is a twelfth of its length
// squared.
void Window::gather(const Leg& leg, double until_ms) noexcept {
  const double from_ms = std::max(leg.from_ms, end_ms_);
  const auto length = static_cast<float>(leg.to_ms - leg.from_ms);
  const auto piece = static_cast<float>(until_ms - from_ms);
  const float weight = piece / static_cast<float>(step_ms_);
  const float share = piece / length;
  const float along = static_cast<float>(from_ms - leg.from_ms) / length + share / 2;
  const float spreading = share * share * (1.0F / 12);
  for (std::size_t a = 0; a < axes_; a += 4) {
    using simd::load_four;
    const auto from = load_four(&leg.from[a]);
    const auto change = load_four(&leg.to[a]) - from;
    const auto middle = from - load_four(&origin_[a]) + along * change;
    simd::store_four(load_four(&sum_[a]) + weight * middle, &sum_[a]);
    simd::store_four(
        load_four(&squares_[a]) + weight * (middle * middle + spreading * change * change),
        &squares_[a]);
  }
}

void Window::close_point() noexcept {
  Pose spread{};
  for (std::size_t a = 0; a < most_axes; ++a) {
    spread[a] = std::sqrt(std::abs(squares_[a] - sum_[a] * sum_[a]));
    origin_[a] += sum_[a];
  }
  add_point(origin_, spread);
  sum_ = squares_ = {};
}

void Window::add_point(const Pose& mean, const Pose& spread) noexcept {
  for (std::size_t a = 0; a < axes_; ++a) {
    means_[a][oldest_] = means_[a][oldest_ + window_points] = mean[a];
    spreads_[a][oldest_] = spreads_[a][oldest_ + window_points] = spread[a];
  }
  oldest_ = (oldest_ + 1) % window_points;
  end_ms_ += step_ms_;
}

}  // namespace discern
