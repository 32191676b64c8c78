#pragma once

#include "core/live/teaching/pause_finder.hpp"

namespace discern {

// Cuts takes out of a stream, from its next frame on.
class MovementRecorder {
 public:
  enum class Cut {
    at_stop,    // one movement
    at_pauses,  // several
    when_full   // anything, for as long as it goes on
  };

  MovementRecorder(const FrameHistory& history, Cut cut);

  // Call it after the history has heard a frame.
  std::optional<Recording> frame();
  // On the history's clock: when to call time_passed() if no frame comes first.
  [[nodiscard]] std::optional<double> deadline_ms() const;
  std::optional<Recording> time_passed(double ms);
  // What is under way.
  std::optional<Recording> stop();

  [[nodiscard]] bool has_frames() const { return history_.end() > start_; }
  // Whether the one movement is past the limit already.
  [[nodiscard]] bool is_overlong() const;

 private:
  [[nodiscard]] FrameRange uncut() const;
  [[nodiscard]] std::optional<Recording> recording_of(std::optional<FrameRange> range) const;

  const FrameHistory& history_;
  Cut cut_;
  std::size_t start_;
  std::size_t first_uncut_;
  PauseFinder pauses_;
};

}  // namespace discern
