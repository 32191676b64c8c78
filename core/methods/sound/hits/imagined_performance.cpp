#include "core/methods/sound/hits/imagined_performance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "core/base/order_statistics.hpp"
#include "core/methods/sound/hits/hit_sampler.hpp"
#include "core/numeric/algebra.hpp"
#include "core/signal/sound/hit_analyser.hpp"

namespace discern {
namespace {

// Times are in samples.
class HitPerformer {
 public:
  HitPerformer(const SoundSet& set, const PerformancePlan& plan, const Stop& stop);

  void play_hits();
  void play_alone(std::int32_t sound);
  void play_ignored();

  ImaginedOnsets take_onsets() { return std::move(onsets_); }

 private:
  struct Event {
    std::size_t time;
    ImaginedOnsets::Pair sounds;
  };

  [[nodiscard]] std::size_t samples_in(double ms) const {
    return std::lround(ms * set_.rate / 1000);
  }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / 0x1p32;
  }
  bool by_chance(double share) { return between(0, 1) < share; }
  float gain_between(double low_db, double high_db) {
    return static_cast<float>(std::pow(10, between(low_db, high_db) / 20));
  }

  std::vector<Event> compose();
  void start_with_noise(std::size_t length, double loudest_db);
  void add_ignored();
  void add_hits(std::span<const Event> events);
  std::vector<std::size_t> detect();
  void label(std::span<const std::size_t> found, std::span<const Event> events);
  void note(std::size_t onset, ImaginedOnsets::Pair sounds);
  void note_any_moment();

  const SoundSet& set_;
  const PerformancePlan& plan_;
  const Stop& stop_;
  std::mt19937 random_;
  HitAnalyser analyser_;
  OnsetDetector detector_;
  HitSampler sampler_;
  std::vector<std::vector<std::int32_t>> members_;  // of each class that has any
  std::vector<std::size_t> turns_;                  // how often each has been played
  std::vector<double> ignored_lengths_;
  float usual_peak_ = 0;
  std::vector<float> white_noise_;
  std::vector<float> mix_;
  ImaginedOnsets onsets_;
};

// A passage opens with this much background, for the detector to settle.
constexpr double passage_opening_ms = 150;
// Relative to the hits' usual peak.
constexpr double faintest_imagined_noise_db = -75;
constexpr double quiet_imagined_noise_db = -45;
constexpr double loudest_imagined_noise_db = -25;
constexpr std::size_t white_noise_length = 1 << 16;

HitPerformer::HitPerformer(const SoundSet& set, const PerformancePlan& plan, const Stop& stop)
    : set_(set),
      plan_(plan),
      stop_(stop),
      random_(plan.seed),
      analyser_(set.rate, plan.window_ms),
      detector_(set.rate, plan.onsets),
      sampler_(set, analyser_.after(), stop),
      members_(set.class_count),
      white_noise_(white_noise_length) {
  std::vector<float> peaks;
  for (std::int32_t sound = 0; sound < std::ssize(set.sounds); ++sound) {
    stop.check();
    members_[set.classes[sound]].push_back(sound);
    peaks.push_back(sampler_.peak_of(sound));
    onsets_.features.add_row(analyser_.describe_at(set.sounds[sound], samples_in(sound_lead_ms)));
    onsets_.sounds.push_back({sound, ImaginedOnsets::none});
  }
  std::erase(members_, std::vector<std::int32_t>());
  turns_.resize(members_.size());
  usual_peak_ = median_of(peaks);
  for (const std::span<const float> sound : set.ignored)
    ignored_lengths_.push_back(static_cast<double>(sound.size()));
  for (float& sample : white_noise_) sample = static_cast<float>(std::sqrt(3.0) * between(-1, 1));
}

// From a roll to a slow groove. The last event is an empty one, which marks the end.
std::vector<HitPerformer::Event> HitPerformer::compose() {
  constexpr std::size_t hits = 12;
  constexpr double roll_share = 0.12;
  // Each pair is at most half as common as each single hit, so a drum that could hide under another
  // is not assumed to be there.
  const auto others = static_cast<double>(members_.size() - 1);
  const double pair_share = std::min(0.5, others / (others + 4));
  const auto any_of = [this](std::size_t group) {
    const std::vector<std::int32_t>& sounds = members_[group % members_.size()];
    return sounds[turns_[group % members_.size()]++ % sounds.size()];
  };
  std::vector<Event> events;
  std::size_t time = samples_in(passage_opening_ms);
  std::size_t group = random_();
  while (events.size() < hits) {
    Event event{time, {any_of(group), ImaginedOnsets::none}};
    if (plan_.pairs && by_chance(pair_share))
      event.sounds[1] = any_of(group % members_.size() + 1 + random_() % (members_.size() - 1));
    events.push_back(event);
    const bool rolls = by_chance(roll_share);
    time += samples_in(rolls ? between(30, 80) : between(80, 220));
    if (!rolls || by_chance(0.5)) group = random_();
  }
  events.push_back({time + analyser_.after(), ImaginedOnsets::neither});
  return events;
}

// Anything from hiss to rumble.
void HitPerformer::start_with_noise(std::size_t length, double loudest_db) {
  const double corner_hz = 70 * std::pow(200, between(0, 1));
  const auto pole = static_cast<float>(std::exp(-2 * std::numbers::pi * corner_hz / set_.rate));
  const float gain = usual_peak_ * gain_between(faintest_imagined_noise_db, loudest_db) *
                     std::sqrt(1 - pole * pole);
  float state = 0;
  std::size_t place = random_();
  mix_.resize(length);
  for (float& sample : mix_)
    sample = state = pole * state + gain * white_noise_[++place % white_noise_length];
}

// Any stretch of it. Silence may come first only where the sound opens with a hit or a hush,
// since a steady one that is switched on would be learnt as an attack.
void HitPerformer::add_ignored() {
  std::discrete_distribution<std::size_t> by_length(ignored_lengths_.begin(),
                                                    ignored_lengths_.end());
  const std::span<const float> sound = set_.ignored[by_length(random_)];
  const auto power_of_first = [&](double ms) {
    const auto first = as_column(sound.first(std::min(sound.size(), samples_in(ms)))).array();
    return (first - first.mean()).square().mean();
  };
  const std::size_t overlap = std::min(sound.size(), mix_.size() / 2);
  const float opening = power_of_first(30) / power_of_first(300);
  const std::size_t silence = opening > 2 || opening < 0.1F ? mix_.size() / 2 : 0;
  const std::size_t place = random_() % (silence + sound.size() - overlap + 1);
  mix_into(std::span(mix_).subspan(silence - std::min(silence, place)),
           sound.subspan(place - std::min(silence, place)), gain_between(-6, 6));
}

// In some passages each hit is damped before the next, which is then heard clean.
void HitPerformer::add_hits(std::span<const Event> events) {
  const bool damps = by_chance(0.25);
  for (std::size_t i = 0; i + 1 < events.size(); ++i) {
    std::size_t time = events[i].time;
    for (const std::int32_t sound : events[i].sounds) {
      if (sound == ImaginedOnsets::none) break;
      const float gain = gain_between(-8, 8);
      HitSampler::Stroke stroke{sound, time, gain, between(0.98, 1.02), {}};
      if (damps) stroke.damped = events[i + 1].time - samples_in(sound_lead_ms);
      sampler_.play(stroke, mix_);
      // Two hands never land at quite the same time.
      time += samples_in(between(0, 6));
    }
  }
}

std::vector<std::size_t> HitPerformer::detect() {
  stop_.check();
  detector_.restart();
  std::vector<std::size_t> found;
  const std::size_t hop = detector_.hop();
  for (std::size_t end = hop; end + analyser_.after() <= mix_.size(); end += hop) {
    if (const auto onset = detector_.hear(std::span(mix_).subspan(end - hop, hop)))
      found.push_back(end - onset->samples_ago);
  }
  return found;
}

// Each event claims the nearest onset. The others are false, unless a recording's lead may have
// brought a real hit along.
void HitPerformer::label(std::span<const std::size_t> found, std::span<const Event> events) {
  constexpr double widest_claim_ms = 25;
  for (const std::size_t onset : found) {
    ImaginedOnsets::Pair sounds = ImaginedOnsets::neither;
    bool doubtful = false;
    std::size_t least = samples_in(widest_claim_ms);
    for (const Event& event : events.first(events.size() - 1)) {
      const auto distance = [&](std::size_t time) {
        return std::max(time, event.time) - std::min(time, event.time);
      };
      if (distance(onset) < least && onset == std::ranges::min(found, {}, distance)) {
        least = distance(onset);
        sounds = event.sounds;
      }
      doubtful |= onset < event.time && distance(onset) <= sampler_.lead() &&
                  sampler_.follows_closely(event.sounds[0]);
    }
    if (sounds != ImaginedOnsets::neither || !doubtful) note(onset, sounds);
  }
}

// Also a little early or late, as another stroke might be found.
void HitPerformer::note(std::size_t onset, ImaginedOnsets::Pair sounds) {
  const std::size_t reach = std::min(onset, samples_in(by_chance(0.3) ? 6 : 1.5));
  for (const std::size_t time :
       {onset, onset - reach + static_cast<std::size_t>(random_() % (2 * reach + 1))}) {
    stop_.check();
    onsets_.features.add_row(analyser_.describe_at(mix_, time));
    onsets_.sounds.push_back(sounds);
  }
}

void HitPerformer::play_hits() {
  const std::vector<Event> events = compose();
  start_with_noise(events.back().time, loudest_imagined_noise_db);
  if (!set_.ignored.empty() && by_chance(0.35)) add_ignored();
  add_hits(events);
  label(detect(), events);
}

// As after a pause, when the detector hears the faintest prelude.
void HitPerformer::play_alone(std::int32_t sound) {
  const std::size_t time = samples_in(passage_opening_ms);
  const std::array<Event, 2> events{
      {{time, {sound, ImaginedOnsets::none}},
       {time + samples_in(60) + analyser_.after(), ImaginedOnsets::neither}}};
  start_with_noise(events.back().time, quiet_imagined_noise_db);
  if (by_chance(0.5)) note_any_moment();
  add_hits(events);
  label(detect(), events);
}

// False onsets in steady sound are too rare to learn from, so moments at random stand in for them.
void HitPerformer::note_any_moment() {
  const std::size_t first = samples_in(passage_opening_ms / 2);
  note(first + random_() % (mix_.size() - analyser_.after() - first), ImaginedOnsets::neither);
}

void HitPerformer::play_ignored() {
  start_with_noise(samples_in(2000), quiet_imagined_noise_db);
  add_ignored();
  for (const std::size_t onset : detect()) note(onset, ImaginedOnsets::neither);
  note_any_moment();
}

}  // namespace

ImaginedOnsets imagine_performance(const SoundSet& set, const PerformancePlan& plan,
                                   const Stop& stop) {
  HitPerformer performer(set, plan, stop);
  for (std::size_t i = 0; i < plan.passages; ++i) performer.play_hits();
  for (std::size_t i = 0; i < plan.passages; ++i)
    performer.play_alone(static_cast<std::int32_t>(i % set.sounds.size()));
  for (std::size_t i = 0; i < plan.ignored_passages; ++i) performer.play_ignored();
  return performer.take_onsets();
}

}  // namespace discern
