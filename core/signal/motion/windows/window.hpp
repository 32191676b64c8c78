#pragma once

#include <algorithm>
#include <cmath>

#include "core/signal/motion/windows/axes.hpp"

namespace discern {

inline constexpr std::size_t window_points = 32;

// A stretch of a stream between two frames, along which the pose changes evenly.
struct Leg {
  double from_ms;
  double to_ms;
  Pose from;
  Pose to;
};

// The latest stretch of a stream, of one duration, as equal steps of time. Each step is a point
// with the pose's mean and its spread, so a shake that is too quick for the steps still shows.
class Window {
 public:
  using Points = std::span<const float, window_points>;  // the oldest first

  Window(double duration_ms, std::size_t axes)
      : step_ms_(duration_ms / window_points), axes_(axes) {}

  // As if the stream had always rested there.
  void start(const Pose& pose, double now_ms) noexcept;

  // Legs must follow one another. Calls moved() after each new point, but jumps to the end of a
  // rest that would fill the whole window.
  template <class Moved>
  void advance(const Leg& leg, Moved moved) noexcept {
    while (end_ms_ + step_ms_ <= leg.to_ms) {
      if (leg.to_ms - end_ms_ > duration_ms() && end_ms_ - leg.from_ms > duration_ms() / 4 &&
          leg.from == leg.to) {
        return start(leg.to, leg.to_ms);
      }
      gather(leg, end_ms_ + step_ms_);
      close_point();
      moved();
    }
    gather(leg, leg.to_ms);
  }

  void add_point(const Pose& mean, const Pose& spread) noexcept;

  [[nodiscard]] std::size_t axes() const { return axes_; }
  [[nodiscard]] double duration_ms() const { return step_ms_ * window_points; }
  [[nodiscard]] double start_ms() const { return end_ms_ - duration_ms(); }
  [[nodiscard]] double end_ms() const { return end_ms_; }
  [[nodiscard]] Points means(std::size_t axis) const { return points_of(means_[axis]); }
  [[nodiscard]] Points spreads(std::size_t axis) const { return points_of(spreads_[axis]); }

 private:
  // Each point is stored twice, a window apart, so that the latest are always in one piece.
  using Ring = std::array<float, 2 * window_points>;

  [[nodiscard]] Points points_of(const Ring& ring) const {
    return Points(ring.data() + oldest_, window_points);
  }
  void gather(const Leg& leg, double until_ms) noexcept;
  void close_point() noexcept;

  double step_ms_;
  std::size_t axes_;
  double end_ms_ = 0;  // of the latest point
  std::size_t oldest_ = 0;
  // The step under way. Its sums are taken from the point before, which keeps them exact.
  Pose origin_{};
  Pose sum_{};
  Pose squares_{};
  std::array<Ring, most_axes> means_{};
  std::array<Ring, most_axes> spreads_{};
};

// Joins frames into legs. A source that sends only on change leaves gaps, through which the pose
// stays where it was until shortly before the next frame.
class LegMaker {
 public:
  explicit LegMaker(double longest_leg_ms) : longest_leg_ms_(longest_leg_ms) {}

  void start(const Pose& pose, double now_ms) {
    pose_ = pose;
    done_ms_ = now_ms;
  }

  // No frame has come until now.
  template <class Visit>
  void wait(double now_ms, Visit visit) {
    const double until_ms = now_ms - longest_leg_ms_;
    if (until_ms <= done_ms_) return;
    visit(Leg{done_ms_, until_ms, pose_, pose_});
    done_ms_ = until_ms;
  }

  template <class Visit>
  void add(const Pose& pose, double now_ms, Visit visit) {
    wait(now_ms, visit);
    if (now_ms > done_ms_) visit(Leg{done_ms_, now_ms, pose_, pose});
    start(pose, std::max(now_ms, done_ms_));
  }

  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] double done_ms() const { return done_ms_; }

 private:
  double longest_leg_ms_;
  Pose pose_{};
  double done_ms_ = 0;
};

}  // namespace discern
