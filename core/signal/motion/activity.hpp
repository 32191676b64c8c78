#pragma once

#include <deque>
#include <span>
#include <vector>

#include "core/base/real.hpp"

namespace discern {

// How much a stream of frames is changing, and how much it changes when nothing moves. Change is
// what counts, because an accelerometer at rest reads 1 g.
class Activity {
 public:
  struct Frame {
    double ms;
    std::vector<Real> values;
  };

  // The level compares the mean of this long with that of as long before.
  static constexpr double span_ms = 30;

  void add(std::span<const Real> frame, double now_ms);
  // In the units of the input.
  [[nodiscard]] double level() const { return level_; }
  // The time that the latest frame stands for.
  [[nodiscard]] double elapsed_ms() const { return elapsed_ms_; }
  // The frames that the level was measured on, the oldest first.
  [[nodiscard]] const std::deque<Frame>& recent() const { return recent_; }

  // A level that noise does not reach.
  [[nodiscard]] double threshold() const;
  // Whether these frames leave the first by more than one stray frame or a flickering sensor would.
  [[nodiscard]] bool is_departure(const std::vector<Frame>& frames) const;
  // Whether these frames leave a rest and come back, by more than noise or one stray frame would.
  [[nodiscard]] bool is_tap(const std::vector<Frame>& frames) const;
  // Takes the latest frame as a sample of rest.
  void learn_rest();
  // What looked like movement has not let up, so it is the sensor's noise.
  void set_noise(double level) { noise_power_ = level * level; }

 private:
  // The stream in steps of about `span_ms`.
  struct Moment {
    double ms;
    double level;   // the highest
    double jitter;  // the second difference, of which a smooth movement has little
  };

  void measure();
  void refine_smallest_step();
  void remember(double jitter);
  [[nodiscard]] double usual_jitter() const;
  void lower_noise_if_quiet();

  std::deque<Frame> recent_;
  std::deque<Moment> moments_;  // the oldest first
  double level_ = 0;
  double elapsed_ms_ = 0;
  double usual_gap_ms_ = span_ms;
  std::vector<double> channel_steps_;  // 0 until the channel has changed
  double smallest_step_ = 0;           // a sensor that counts in steps flickers by one of them
  double noise_power_ = 0;

  // Over the first moments, which may or may not be rest.
  double age_ms_ = 0;
  double first_levels_ = 0;
  double first_frames_ = 0;
};

}  // namespace discern
