#include "core/signal/sound/sound_cutter.hpp"

#include "core/signal/sound/offset.hpp"
#include "core/signal/sound/sample.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {
namespace {

// 0 dB on Pd's scale.
constexpr float faintest_sample = 1e-5F;
// How much of the room is heard before a whole sound.
constexpr double room_sample_ms = 50;

std::size_t whole_samples_in(double ms, double rate) {
  return static_cast<std::size_t>(std::llround(ms * rate / 1000));
}

void check_samples(std::span<const float> sound) {
  if (!std::ranges::all_of(sound, is_sane_sample<float>))
    fail("the sound holds a sample that is not a finite number between -1e6 and 1e6");
}

float dc_offset_of(std::span<const float> sound, double rate) {
  DcOffset offset(rate);
  for (const float sample : sound.last(std::min(sound.size(), whole_samples_in(1000, rate))))
    offset.hear(sample);
  return offset.value();
}

std::span<const float> quietest_stretch(std::span<const float> sound, std::size_t length,
                                        float offset) {
  double least = HUGE_VAL;
  std::span<const float> quietest;
  for (std::size_t start = 0; start + length <= sound.size(); start += length) {
    double energy = 0;
    for (const float sample : sound.subspan(start, length))
      energy += (sample - offset) * (sample - offset);
    if (energy < least) quietest = sound.subspan(start, length);
    least = std::min(least, energy);
  }
  return quietest;
}

Recording with_lead(std::span<const float> sound, double rate, std::size_t start, std::size_t end,
                    float offset) {
  end = std::min(end, sound.size());
  start = std::min(start, end);
  const std::size_t lead = whole_samples_in(sound_lead_ms, rate);
  std::vector<float> samples(lead + end - start, offset);
  const std::size_t first = start - std::min(start, lead);
  std::ranges::copy_backward(sound.subspan(first, end - first), samples.end());
  return sound_recording(std::move(samples), rate, offset);
}

// Plays `room` and then `sound` to a cutter.
std::vector<Recording> cut_after(std::span<const float> room, std::span<const float> sound,
                                 double rate, float offset, const SoundCutting& cutting,
                                 std::span<const std::size_t> onsets, const Stop& stop) {
  const auto delay = static_cast<std::int64_t>(room.size());

  std::vector<Recording> recordings;
  const auto keep = [&](const std::optional<SoundCut>& cut) {
    if (!cut) return false;
    if (cut->drowns_earlier) recordings.clear();
    const auto place = [delay](std::int64_t time) {
      return static_cast<std::size_t>(std::max(delay, time) - delay);
    };
    recordings.push_back(with_lead(sound, rate, place(cut->onset), place(cut->end), offset));
    return true;
  };

  SoundCutter cutter(rate, cutting);
  cutter.hear(room, offset, std::nullopt);
  const std::size_t step = std::max<std::size_t>(1, whole_samples_in(1, rate));
  auto next = onsets.begin();
  for (std::size_t start = 0; start < sound.size(); start += step) {
    stop.check();
    std::optional<std::int64_t> onset;
    for (; next != onsets.end() && *next < start + step; ++next)
      onset = delay + static_cast<std::int64_t>(*next);
    keep(cutter.hear(sound.subspan(start, std::min(step, sound.size() - start)), offset, onset));
  }
  while (keep(cutter.finish())) {
  }
  return recordings;
}

}  // namespace

void SoundCutter::set(const SoundCutting& cutting) noexcept {
  const bool cuts_hits = cutting.mode == SoundCutting::Mode::hits;
  if (std::exchange(cuts_hits_, cuts_hits) != cuts_hits) {
    hits_ = {};
    notes_ = {};
  }
  threshold_power_ = static_cast<float>(std::pow(10, (cutting.onsets.threshold_db - 100) / 10));
}

std::optional<SoundCut> SoundCutter::hear(std::span<const float> samples, float dc_offset,
                                          std::optional<std::int64_t> onset) noexcept {
  std::optional<SoundCut> ended;
  if (onset && cuts_hits_) ended = hits_.on_onset(levels_, *onset);
  levels_.hear(samples, dc_offset, [&] {
    const std::optional<SoundCut> cut =
        cuts_hits_ ? hits_.on_frame(levels_) : notes_.on_frame(levels_, threshold_power_);
    if (cut) ended = cut;
  });
  return ended;
}

std::optional<SoundCut> SoundCutter::finish() noexcept {
  return cuts_hits_ ? hits_.finish(levels_) : notes_.finish(levels_);
}

void SoundCutter::begin_take() noexcept {
  hits_ = {};
  notes_.begin_take(levels_);
}

std::vector<Recording> cut_sound(std::span<const float> sound, double rate,
                                 const SoundCutting& cutting, const Stop& stop) {
  check_samples(sound);
  const float offset = dc_offset_of(sound, rate);
  const std::vector<std::size_t> onsets = cutting.mode == SoundCutting::Mode::hits
                                              ? find_onsets(sound, rate, cutting.onsets, stop)
                                              : std::vector<std::size_t>();
  // Live, the room is heard before the playing. Here the quietest stretch stands in for it, unless
  // the sound is too short to have a pause, or nothing in it stands out from that.
  const std::size_t room_length = std::max<std::size_t>(1, whole_samples_in(room_sample_ms, rate));
  if (sound.size() > whole_samples_in(longest_hit_ms, rate)) {
    std::vector<Recording> found = cut_after(quietest_stretch(sound, room_length, offset), sound,
                                             rate, offset, cutting, onsets, stop);
    if (!found.empty()) return found;
  }
  return cut_after(std::vector(room_length, offset), sound, rate, offset, cutting, onsets, stop);
}

Recording sound_at(std::span<const float> sound, double rate, std::size_t start, std::size_t end) {
  return with_lead(sound, rate, start, end, dc_offset_of(sound, rate));
}

std::vector<Recording> cut_ignored_sound(std::span<const float> sound, double rate) {
  check_samples(sound);
  const float offset = dc_offset_of(sound, rate);
  std::vector<Recording> parts;
  while (!sound.empty()) {
    const std::span part =
        sound.first(std::min(sound.size(), whole_samples_in(longest_part_ms, rate)));
    if (!is_silence(part))
      parts.push_back(sound_recording({part.begin(), part.end()}, rate, offset));
    sound = sound.subspan(part.size());
  }
  return parts;
}

Recording sound_recording(std::vector<float> samples, double rate, float dc_offset) {
  for (float& sample : samples) sample -= dc_offset;
  Recording recording{.kind = Recording::Kind::sound, .rate = static_cast<float>(rate)};
  recording.frames.columns = 1;
  recording.frames.values = std::move(samples);
  return recording;
}

bool is_silence(std::span<const float> sound) {
  return std::ranges::all_of(
      sound, [&](float sample) { return std::abs(sample - sound[0]) < faintest_sample; });
}

}  // namespace discern
