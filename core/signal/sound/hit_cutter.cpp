#include "core/signal/sound/hit_cutter.hpp"

#include "core/signal/sound/onset_detector.hpp"

namespace discern {
namespace {

// The loudest moment within this time after an onset is compared with the loudest within it before.
constexpr double hit_attack_ms = 30;
// Onsets as close as this are one stroke, as in a clap or a shake.
constexpr double one_stroke_ms = 90;

// These are ratios of power.
constexpr float least_hit_rise = 4;
constexpr float stroke_over_its_prelude = 30;
constexpr float hit_over_stray_noise = 1000;
constexpr float hit_over_its_end = 100'000;
constexpr float end_over_background = 1.5F;
// By 3 dB a second, so that softer playing is heard after a pause.
constexpr float peak_kept_per_frame = 0.9983F;

}  // namespace

std::optional<SoundCut> HitCutter::on_onset(const SoundLevels& levels,
                                            std::int64_t onset) noexcept {
  const std::optional<SoundCut> ended =
      candidate_ ? judge_candidate(levels, *candidate_, onset) : std::nullopt;
  candidate_ = onset;
  return ended;
}

std::optional<SoundCut> HitCutter::on_frame(const SoundLevels& levels) noexcept {
  const std::int64_t now = levels.now();
  previous_peak_ = previous_peak_.times(peak_kept_per_frame);
  if (candidate_) {
    const bool is_heard = now >= *candidate_ + levels.samples_in(hit_attack_ms);
    return is_heard ? judge_candidate(levels, *candidate_, now) : std::nullopt;
  }
  if (!open_) return std::nullopt;

  // What comes later than this may belong to a hit that is not noticed yet.
  const std::int64_t end = now - levels.samples_in(OnsetDetector::latest_ms);
  const SoundPower power = levels.power_at(end);
  open_->peak = open_->peak.at_least(power);
  const std::int64_t length = end - open_->cut.onset;
  if (length < levels.samples_in(shortest_hit_ms)) return std::nullopt;
  const SoundPower dead = open_->background.times(end_over_background)
                              .at_least(open_->peak.times(1 / hit_over_its_end));
  const bool rings = power.exceeds(dead, 1) || levels.power_at(now).exceeds(dead, 1);
  return rings && length < levels.samples_in(longest_hit_ms) ? std::nullopt
                                                             : close(levels, *open_, end);
}

std::optional<SoundCut> HitCutter::judge_candidate(const SoundLevels& levels, std::int64_t onset,
                                                   std::int64_t until) {
  candidate_.reset();
  const std::int64_t just_before = onset - levels.samples_in(1);
  const SoundPower before =
      levels.peak_between(just_before - levels.samples_in(hit_attack_ms), just_before);
  const SoundPower attack = levels.peak_between(onset, until);

  if (open_ && onset - open_->cut.onset < levels.samples_in(one_stroke_ms)) {
    if (attack.whole > stroke_over_its_prelude * open_->peak.whole) open_->cut.onset = onset;
    open_->peak = open_->peak.at_least(attack);
    return std::nullopt;
  }
  const bool is_faint = open_ && !attack.exceeds(open_->peak, 1 / hit_over_stray_noise);
  if (is_faint || !attack.exceeds(before, least_hit_rise)) return std::nullopt;

  const SoundPower background = open_ ? before.at_most(open_->background) : before;
  const bool was_stray = open_ && open_->peak.whole < loudest_room_power &&
                         attack.whole > hit_over_stray_noise * open_->peak.whole;
  const std::optional<SoundCut> ended =
      open_ && !was_stray ? close(levels, *open_, just_before) : std::nullopt;
  open_ = Hit{{.onset = onset}, background, attack};
  return ended;
}

std::optional<SoundCut> HitCutter::close(const SoundLevels& levels, Hit hit, std::int64_t end) {
  open_.reset();
  // A quiet sound that sets in and stays is the room, as when an input is switched on.
  const bool has_faded = hit.peak.exceeds(levels.power_at(end), least_hit_rise);
  const bool is_quiet = hit.peak.whole < loudest_room_power;
  const bool is_faint = !hit.peak.exceeds(previous_peak_, 1 / hit_over_stray_noise);
  if (is_quiet && (is_faint || !has_faded)) return std::nullopt;

  hit.cut.end = end;
  hit.cut.drowns_earlier = loudest_ > 0 && loudest_ < loudest_room_power &&
                           hit.peak.whole > hit_over_stray_noise * loudest_;
  loudest_ = std::max(loudest_, hit.peak.whole);
  previous_peak_ = hit.peak;
  return hit.cut;
}

std::optional<SoundCut> HitCutter::finish(const SoundLevels& levels) noexcept {
  if (candidate_) {
    if (const std::optional<SoundCut> ended = judge_candidate(levels, *candidate_, levels.now()))
      return ended;
  }
  return open_ ? close(levels, *open_, levels.now()) : std::nullopt;
}

}  // namespace discern
