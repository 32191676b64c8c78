#include "core/methods/sound/held_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/limits.hpp"

namespace discern {
namespace {

constexpr double held_hop_ms = 10;
// The rest are counted in hops.
constexpr int frames_to_name = 10;
constexpr int frames_to_change = 8;
constexpr int frames_to_end = 3;
constexpr float evidence_kept = 0.9F;
// Another class takes over only if it is this much nearer.
constexpr float change_ratio = 0.6F;

constexpr float room_rise_db = 0.01F;
constexpr float peak_fall_db = 0.1F;
constexpr float above_room_db = 6;
// Sound that is like the lesson, and no further below it than this, is never taken for the room.
constexpr float below_lesson_db = 10;
constexpr float familiar_novelty = 0.95F;
// Below its peak: where a note is dying away, and where only its echo is left.
constexpr float fading_db = 8;
constexpr float faded_db = 30;

// The faint first moments of a note are mostly the room, so each counts by its amplitude. Adds a
// moment to the weight of a running mean, and returns its share in that mean.
float add_moment(float& total_weight, float level_db) {
  const float weight = std::pow(10.0F, level_db / 20);
  total_weight = evidence_kept * total_weight + weight;
  return weight / total_weight;
}

}  // namespace

HeldTracker::HeldTracker(double rate)
    : analyser_(rate),
      hop_(static_cast<std::size_t>(std::ceil(held_hop_ms * rate / 1000))),
      distances_(limits::classes + 1),
      evidence_(distances_),
      probabilities_(distances_) {
  restart();
}

void HeldTracker::restart() noexcept {
  room_db_ = HUGE_VALF;
  peak_db_ = 0;
  fall_silent();
}

void HeldTracker::forget_evidence() noexcept {
  weight_ = description_weight_ = 0;
  frames_ = challenge_frames_ = 0;
  standing_ = challenger_ = -1;
}

HeldTracker::Event HeldTracker::fall_silent() {
  forget_evidence();
  has_begun_ = false;
  return std::exchange(has_answered_, false) ? Event::ended : Event::none;
}

bool HeldTracker::is_quiet(float level_db, bool is_familiar) const {
  return !is_familiar && (level_db < room_db_ + above_room_db || level_db < peak_db_ - faded_db);
}

bool HeldTracker::is_familiar(const HeldFrame& frame, const HeldModel& model) {
  class_count_ = model.class_count();
  model.measure(frame, distances_);
  return frame.level_db >= model.level_db() - below_lesson_db &&
         model.novelty(std::ranges::min(std::span(distances_).first(class_count_))) <
             familiar_novelty;
}

HeldTracker::Event HeldTracker::hear(std::span<const float> latest, const HeldModel* model,
                                     float threshold_db) noexcept {
  const HeldFrame frame = analyser_.describe(latest);
  const bool is_audible = frame.level_db >= threshold_db;
  const bool familiar = is_audible && model != nullptr && is_familiar(frame, *model);
  // A window that opens on digital silence says nothing about the room.
  if (!familiar && (latest[0] != 0 || latest[1] != 0)) {
    room_db_ = std::min(room_db_ + room_rise_db, frame.level_db);
  }
  peak_db_ = std::max(peak_db_ - peak_fall_db, frame.level_db);
  if (!is_audible || is_quiet(frame.level_db, familiar)) {
    quiet_frames_ = std::min(quiet_frames_ + 1, frames_to_end);
    return quiet_frames_ == frames_to_end ? fall_silent() : Event::none;
  }
  quiet_frames_ = 0;
  frames_ = std::min(frames_ + 1, frames_to_name);
  describe(frame);
  if (!std::exchange(has_begun_, true)) {
    peak_db_ = frame.level_db;
    return Event::began;
  }
  if (model != nullptr) {
    // A release is unlike the note, and must not rename it.
    if (standing_ >= 0 && frame.level_db < peak_db_ - fading_db) return Event::none;
    weigh(frame.level_db);
    // A note that starts over ignored sound is heard from its own start.
    if (standing_ < 0 && is_ignored(nearest_class())) forget_evidence();
  }
  if (frames_ < frames_to_name) return Event::none;
  if (model != nullptr) return decide(*model);
  return std::exchange(has_answered_, true) ? Event::none : Event::unnamed;
}

void HeldTracker::describe(const HeldFrame& frame) {
  const float share = add_moment(description_weight_, frame.level_db);
  for (std::size_t f = 0; f < description_.size(); ++f) {
    description_[f] += share * (frame.features[f] - description_[f]);
  }
}

void HeldTracker::weigh(float level_db) {
  const float share = add_moment(weight_, level_db);
  for (std::size_t c = 0; c <= class_count_; ++c) {
    evidence_[c] = (1 - share) * evidence_[c] + share * distances_[c];
  }
}

std::ptrdiff_t HeldTracker::nearest_class() const {
  const std::span<const float> evidence = std::span(evidence_).first(class_count_ + 1);
  return std::ranges::min_element(evidence) - evidence.begin();
}

HeldTracker::Event HeldTracker::decide(const HeldModel& model) {
  const std::ptrdiff_t nearest = nearest_class();
  if (standing_ >= 0) {
    const bool challenges = evidence_[nearest] < change_ratio * evidence_[standing_];
    challenge_frames_ = challenges && nearest == challenger_ ? challenge_frames_ + 1 : 0;
    challenger_ = nearest;
    if (challenge_frames_ < frames_to_change) return Event::none;
  }
  challenge_frames_ = 0;
  standing_ = nearest;
  if (is_ignored(nearest)) {
    forget_evidence();
    return std::exchange(has_answered_, false) ? Event::ended : Event::none;
  }

  // By ratios of distances, which stay modest for a sound that is far from every class.
  constexpr float sharpness = 6;
  float sum = 0;
  for (std::size_t c = 0; c < class_count_; ++c) {
    probabilities_[c] = std::pow((evidence_[nearest] + 1e-6F) / (evidence_[c] + 1e-6F), sharpness);
    sum += probabilities_[c];
  }
  for (std::size_t c = 0; c < class_count_; ++c) probabilities_[c] /= sum;
  novelty_ = model.novelty(evidence_[nearest]);
  has_answered_ = true;
  return Event::named;
}

}  // namespace discern
