#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "core/live/predictors/frame_history.hpp"

namespace discern {

// Finds the movements between pauses. Each channel is compared only with itself, at its quietest
// and at its busiest, so their units do not matter. A movement is recognised when it has ended.
class PauseFinder {
 public:
  // No movement begins before the frame `earliest`.
  PauseFinder(const FrameHistory& history, std::size_t earliest);

  // Call it for each frame in turn.
  std::optional<FrameRange> frame(std::size_t number);
  // When to call finish() if no frame comes first: a mouse sends nothing while it rests.
  [[nodiscard]] std::optional<double> deadline_ms() const;
  // Takes the stream to be at rest, and returns the movement that was under way.
  std::optional<FrameRange> finish(bool is_silent);

 private:
  // A spread is the standard deviation over the length of a pause.
  struct Channel {
    double noise = HUGE_VAL;  // the least spread
    double step = HUGE_VAL;   // the least change
    double usual_peak = 0;    // of the movement before
    // Since that movement:
    double peak = 0;  // the greatest spread
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    [[nodiscard]] bool has_moved(bool is_silent) const;
  };

  [[nodiscard]] double pause_ms() const;
  [[nodiscard]] std::size_t window_start(std::size_t last) const;
  const std::vector<double>& spreads(std::size_t first, std::size_t last);
  void measure();
  [[nodiscard]] bool is_jitter() const;
  bool is_pause(std::size_t last, bool is_silent);
  std::size_t movement_start(bool is_silent);
  std::optional<FrameRange> cut(bool is_silent);

  const FrameHistory& history_;
  std::size_t earliest_;
  std::size_t end_;  // of the frames seen
  double frame_ms_ = 0;
  double measured_at_ms_ = -HUGE_VAL;
  std::vector<Channel> channels_;
  std::vector<double> means_;
  std::vector<double> spreads_;
};

// The last movement from this frame on. `now_ms` is on the history's clock.
std::optional<FrameRange> last_movement(const FrameHistory& history, std::size_t earliest,
                                        double now_ms);

}  // namespace discern
