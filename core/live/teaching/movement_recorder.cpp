#include "core/live/teaching/movement_recorder.hpp"

namespace discern {

MovementRecorder::MovementRecorder(const FrameHistory& history, Cut cut)
    : history_(history),
      cut_(cut),
      start_(history.end()),
      first_uncut_(start_),
      pauses_(history, start_) {}

FrameRange MovementRecorder::uncut() const {
  return {std::max(first_uncut_, history_.begin()), history_.end()};
}

std::optional<Recording> MovementRecorder::recording_of(std::optional<FrameRange> range) const {
  return range ? std::optional(history_.cut(*range)) : std::nullopt;
}

bool MovementRecorder::is_overlong() const {
  return cut_ == Cut::at_stop &&
         history_.duration_ms({first_uncut_, history_.end()}) > limits::movement_ms;
}

std::optional<Recording> MovementRecorder::frame() {
  if (cut_ == Cut::at_pauses) return recording_of(pauses_.frame(history_.end() - 1));
  const FrameRange range = uncut();
  if (cut_ == Cut::at_stop || range.size() < history_.capacity()) return std::nullopt;
  first_uncut_ = range.end;
  return recording_of(range);
}

std::optional<double> MovementRecorder::deadline_ms() const { return pauses_.deadline_ms(); }

std::optional<Recording> MovementRecorder::time_passed(double ms) {
  return ms >= deadline_ms().value_or(HUGE_VAL) ? recording_of(pauses_.finish(true)) : std::nullopt;
}

std::optional<Recording> MovementRecorder::stop() {
  if (cut_ == Cut::at_pauses) return recording_of(pauses_.finish(false));
  if (!has_frames()) fail("no frame came during the take");
  if (is_overlong()) limits::check_movement(HUGE_VAL);
  return uncut().size() > 0 ? recording_of(uncut()) : std::nullopt;
}

}  // namespace discern
