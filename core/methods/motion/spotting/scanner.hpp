#pragma once

#include "core/methods/motion/spotting/pattern.hpp"

namespace discern {

// Slides windows of many durations along a stream, and compares each with the patterns of about
// that duration. Only making it allocates.
class Scanner {
 public:
  // `place_weight` is from 0, where it does not matter where a gesture is made, to 1. A pattern
  // is compared at most once in `hop_share` of its take.
  Scanner(std::span<const Pattern> patterns, std::size_t axes, float place_weight, float hop_share);

  void start(const Pose& pose, double now_ms) noexcept;

  [[nodiscard]] double shortest_window_ms() const {
    return lanes_.empty() ? 0 : lanes_.front().window.duration_ms();
  }
  // Leaves shorter windows out from now on. Letting them in again needs a start().
  void leave_out_below(double duration_ms) noexcept { shortest_ms_ = duration_ms; }

  // Compares the windows that end within the leg with the patterns, and calls found(match, shape)
  // for misfits below limit_for(pattern, window). A limit of minus infinity saves the comparison.
  // A leg gets only so many comparisons, so that no frame takes long; the rest stay due.
  template <class LimitFor, class Found>
  void advance(const Leg& leg, LimitFor limit_for, Found found) noexcept {
    std::size_t allowance = most_comparisons_;
    first_lane_ = lane_after(first_lane_);
    for (std::size_t i = 0, next = first_lane_; i < lanes_.size(); ++i, next = lane_after(next)) {
      Lane& lane = lanes_[next];
      const Window& window = lane.window;
      if (window.duration_ms() < shortest_ms_) continue;
      lane.window.advance(leg, [&] {
        if (window.end_ms() < lane.due_ms) return;
        is_measured_ = is_described_ = false;
        lane.due_ms = HUGE_VAL;
        for (Trial& trial : lane.trials) {
          const bool is_due = trial.due_ms <= window.end_ms() && allowance > 0;
          const float limit = is_due ? limit_for(*trial.pattern, window) : -HUGE_VALF;
          if (limit > -HUGE_VALF) {
            --allowance;
            const float misfit = compare(window, trial, limit);
            if (misfit < limit) {
              found(Match{trial.pattern, window.start_ms(), window.end_ms(), shape_.size(), misfit},
                    shape_);
            }
          }
          lane.due_ms = std::min(lane.due_ms, trial.due_ms);
        }
      });
    }
  }

  // Only moves the windows along.
  void skip(const Leg& leg) noexcept;

 private:
  // One pattern in one lane.
  struct Trial {
    const Pattern* pattern;
    float duration_penalty;
    double due_ms = 0;  // a window that is far from the pattern cannot be near it at once
  };

  struct Lane {
    Window window;
    std::vector<Trial> trials = {};
    double due_ms = 0;
  };

  [[nodiscard]] std::size_t lane_after(std::size_t lane) const {
    return lane + 1 < lanes_.size() ? lane + 1 : 0;
  }
  float compare(const Window& window, Trial& trial, float limit) noexcept;

  std::vector<Lane> lanes_;
  float place_weight_;
  // The patterns' centres lie within this ball.
  Pose home_{};
  float home_radius_ = 0;
  float hop_share_;
  std::size_t most_comparisons_;
  std::size_t first_lane_ = 0;  // each in turn has the first claim on a leg's comparisons
  double shortest_ms_ = 0;
  WindowShape shape_;  // of the window in hand
  float log_size_ = 0;
  float beyond_home_ = 0;
  bool is_measured_ = false;
  bool is_described_ = false;
};

}  // namespace discern
