#include "core/signal/sound/note_cutter.hpp"

#include <utility>

namespace discern {
namespace {

constexpr double shortest_note_ms = 80;
constexpr double shortest_rest_ms = 60;
// A sound that has stayed as quiet as a room for this long may be one.
constexpr double steady_room_ms = 200;

// These are ratios of power.
constexpr float note_over_room = 10;
constexpr float note_end_over_room = 4;
constexpr float note_over_its_end = 1000;
constexpr float note_over_dip = 30;  // between two notes with no rest
constexpr float note_over_its_release = 10;
// By 3 dB a second.
constexpr float note_drift_per_frame = 1.0017F;

// Over 30 ms, which evens out the periods of a low note.
float note_power(const SoundLevels& levels) {
  float sum = 0;
  for (const double ms : {0, 10, 20})
    sum += levels.power_at(levels.now() - levels.samples_in(ms)).whole;
  return sum / 3;
}

}  // namespace

void NoteCutter::open(const SoundLevels& levels, float power) {
  const std::int64_t onset = levels.now() - levels.samples_in(2 * SoundLevels::frame_ms);
  open_ = Note{.onset = onset, .last_heard = levels.now(), .peak = power, .trough = power};
}

std::optional<SoundCut> NoteCutter::on_frame(const SoundLevels& levels, float threshold) noexcept {
  const std::int64_t now = levels.now();
  if (now < levels.samples_in(30)) return std::nullopt;
  const float power = note_power(levels);
  previous_peak_ /= note_drift_per_frame;
  if (!open_) {
    // A sound that is louder than any room is a note, even if it was there from the start.
    const float least = std::min(note_over_room * room_, loudest_room_power);
    const float above_release = note_end_over_room * previous_peak_ / note_over_its_end;
    if (power > std::max({threshold, least, above_release})) {
      open(levels, power);
    } else {
      room_ = std::min(power, std::max(room_ * note_drift_per_frame, threshold / note_over_room));
    }
    return std::nullopt;
  }

  Note& note = *open_;
  const bool was_room = note.peak < loudest_room_power && power > note_over_room * note.peak &&
                        note.peak < note_over_room * note.trough &&
                        now - note.onset > levels.samples_in(steady_room_ms);
  if (was_room) {
    room_ = note.trough;
    open(levels, power);
    return std::nullopt;
  }
  if (note.peak > note_over_dip * note.trough && power > note_over_dip * note.trough) {
    const std::optional<SoundCut> ended =
        close(levels, note, std::min(note.last_heard, now - levels.samples_in(30)));
    open(levels, power);
    return ended;
  }

  // A room's level wavers, so the peak of a quiet sound is not raised by the attack that ends it.
  const bool may_be_room = note.peak < loudest_room_power && power > 2 * note.peak &&
                           now - note.onset > levels.samples_in(steady_room_ms);
  if (power > note.peak && !may_be_room) note.peak = note.trough = power;
  note.trough = std::min(note.trough, power);
  const float end_level = std::max({threshold / 2, note.peak / note_over_its_end,
                                    std::min(note_end_over_room * room_, loudest_room_power / 2)});
  if (power > end_level) note.last_heard = now;
  if (now - note.last_heard >= levels.samples_in(shortest_rest_ms))
    return close(levels, note, note.last_heard);
  if (note.last_heard - note.onset < levels.samples_in(longest_part_ms)) return std::nullopt;
  note.is_later_part = true;
  const SoundCut part{.onset = std::exchange(note.onset, now), .end = now, .goes_on = true};
  return note.is_wanted ? std::optional(part) : std::nullopt;
}

std::optional<SoundCut> NoteCutter::close(const SoundLevels& levels, Note note, std::int64_t end) {
  open_.reset();
  const bool is_click = end - note.onset < levels.samples_in(shortest_note_ms);
  if (is_click && !note.is_later_part) return std::nullopt;
  previous_peak_ = note.peak;
  if (!note.is_wanted) return std::nullopt;
  return SoundCut{note.onset, std::max(end, note.onset + 1)};
}

std::optional<SoundCut> NoteCutter::finish(const SoundLevels& levels) noexcept {
  if (!open_) return std::nullopt;
  // The sound may go on, and a take that follows at once must have it.
  const Note note = *open_;
  const bool has_ended_before = note.onset >= note.last_heard && !note.is_later_part;
  const std::optional<SoundCut> ended =
      has_ended_before ? std::nullopt : close(levels, note, note.last_heard);
  open_ = note;
  open_->onset = levels.now();
  open_->is_later_part = false;
  return ended;
}

void NoteCutter::begin_take(const SoundLevels& levels) noexcept {
  if (!open_) return;
  open_->onset = levels.now();
  open_->is_later_part = false;
  open_->is_wanted = note_over_its_release * note_power(levels) > open_->peak;
}

}  // namespace discern
