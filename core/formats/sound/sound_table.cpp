#include "core/formats/sound/sound_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"

namespace discern {
namespace {

// How far a hand may place a label from the hit that it means. Labels closer than this to each
// other name what is played together.
constexpr double label_slack_ms = 30;

// Within the sound.
std::size_t sample_at_ms(const MonoSound& sound, double ms) {
  return static_cast<std::size_t>(std::clamp(std::round(ms * sound.rate / 1000), 0.0,
                                             static_cast<double>(sound.samples.size())));
}

// Where a label's sound ends: at the next label, or at its own end if that is sooner.
double end_ms_of(const TrackLabel& label, std::span<const TrackLabel> track) {
  const auto next = std::ranges::upper_bound(track, label.start_seconds + label_slack_ms / 1000, {},
                                             &TrackLabel::start_seconds);
  return 1000 * std::min(next == track.end() ? HUGE_VAL : next->start_seconds,
                         label.is_point() ? HUGE_VAL : label.end_seconds);
}

// The onset that is nearest to a place, if any is within the slack.
std::optional<std::size_t> onset_near(std::span<const std::size_t> onsets, std::size_t place,
                                      std::size_t slack) {
  const auto first = std::ranges::lower_bound(onsets, place - std::min(place, slack));
  const auto last = std::ranges::upper_bound(onsets, place + slack);
  if (first == last) return std::nullopt;
  return *std::ranges::min_element(first, last, {}, [place](std::size_t onset) {
    return std::max(onset, place) - std::min(onset, place);
  });
}

std::size_t first_onset_from(std::span<const std::size_t> onsets, std::size_t place) {
  const auto found = std::ranges::lower_bound(onsets, place);
  return found == onsets.end() ? SIZE_MAX : *found;
}

}  // namespace

bool SoundTable::add(const MonoSound& sound, const Label& label) {
  const std::size_t before = table_.size();
  store(cut(sound.samples, sound.rate, label), label);
  return table_.size() > before;
}

void SoundTable::add(const MonoSound& sound, std::span<const TrackLabel> track) {
  const bool has_hits = cutting_.mode == SoundCutting::Mode::hits;
  const std::vector<std::size_t> onsets =
      has_hits ? find_onsets(sound.samples, sound.rate, cutting_.onsets, stop_)
               : std::vector<std::size_t>();
  for (const TrackLabel& each : track) {
    stop_.check();
    const std::size_t start = sample_at_ms(sound, 1000 * each.start_seconds);
    const std::size_t end = sample_at_ms(sound, end_ms_of(each, track));
    if (start >= end) {
      fail("line ", each.line, ": the label at ", each.start_seconds,
           " s is outside the sound, which lasts ",
           std::round(100 * static_cast<double>(sound.samples.size()) / sound.rate) / 100, " s");
    }
    const std::span marked = std::span(sound.samples).subspan(start, end - start);
    std::vector<Recording> recordings = has_hits && !is_ignore(each.label)
                                            ? cut_hits(sound, onsets, start, end, each.is_point())
                                            : cut(marked, sound.rate, each.label);
    // A note that the cutter misses is there, since the label says so.
    if (recordings.empty()) {
      const std::size_t most = sample_at_ms(sound, longest_part_ms);
      recordings.push_back(sound_at(sound.samples, sound.rate, start, std::min(end, start + most)));
    }
    if (is_silence(recordings[0].frames.values)) {
      if (is_ignore(each.label)) continue;
      fail("line ", each.line, ": the sound is silent at ", each.start_seconds, " s");
    }
    store(std::move(recordings), each.label);
  }
}

std::vector<Recording> SoundTable::cut(std::span<const float> samples, double rate,
                                       const Label& label) const {
  return is_ignore(label) ? cut_ignored_sound(samples, rate)
                          : cut_sound(samples, rate, cutting_, stop_);
}

// A point is one hit, and a region may hold several. A hit begins where it would if it were played
// live, which is seldom just where its label does.
std::vector<Recording> SoundTable::cut_hits(const MonoSound& sound,
                                            std::span<const std::size_t> onsets, std::size_t start,
                                            std::size_t end, bool is_point) const {
  const std::size_t slack = sample_at_ms(sound, label_slack_ms);
  const std::optional<std::size_t> marked = onset_near(onsets, start, slack);
  const std::size_t onset = marked.value_or(start);
  // The attack of the next hit is no part of this one.
  if (const std::optional<std::size_t> next = onset_near(onsets, end, slack); next > onset)
    end = std::min(end, next.value_or(end));
  const std::size_t first = marked ? onset : first_onset_from(onsets, start);
  if (!is_point && first < end) {
    std::vector<Recording> hits = cut_sound(std::span(sound.samples).subspan(first, end - first),
                                            sound.rate, cutting_, stop_);
    if (hits.size() > (marked ? 1 : 0)) return hits;
  }
  // A region that is drawn tightly around an attack does not cut its hit short.
  const std::size_t least_end = onset + sample_at_ms(sound, shortest_hit_ms);
  if (!is_point) end = std::max(end, std::min(least_end, first_onset_from(onsets, onset + slack)));
  end = std::min({std::max(end, onset + slack), first_onset_from(onsets, least_end),
                  onset + sample_at_ms(sound, longest_hit_ms)});
  return {sound_at(sound.samples, sound.rate, onset, end)};
}

void SoundTable::store(std::vector<Recording> recordings, const Label& label) {
  for (Recording& recording : recordings) {
    limits::check_recorded(total_ms_ += recording.duration_ms());
    table_.add(label, seal(std::move(recording)));
  }
}

}  // namespace discern
