#include "core/training/sound_replay.hpp"

#include <cmath>
#include <map>

#include "core/signal/sound/hit_analyser.hpp"

namespace discern {
namespace {

// A label track's time may be this far from the onset that would be noticed live.
constexpr double marking_error_ms = 30;

}  // namespace

std::size_t onset_in(const Recording& sound, const OnsetDetector::Options& onsets) {
  const double samples_per_ms = sound.rate / 1000;
  const auto lead = static_cast<std::size_t>(std::llround(sound_lead_ms * samples_per_ms));
  const std::span<const float> all = sound.frames.values;
  double least_error = marking_error_ms * samples_per_ms;
  std::size_t nearest = lead;
  for (const std::size_t onset :
       find_onsets(all.first(std::min(all.size(), 2 * lead)), sound.rate, onsets)) {
    const double error = std::abs(static_cast<double>(onset) - static_cast<double>(lead));
    if (error < least_error) nearest = onset;
    least_error = std::min(least_error, error);
  }
  return nearest;
}

bool play_until_answer(const Recording& sound, const HeldModel* model, double threshold_db,
                       HeldTracker& tracker) {
  // The faint noise before it stands for a room that is quieter than any note.
  std::vector<float> played(tracker.length() + tracker.hop(), 1e-7F);
  played.insert(played.end(), sound.frames.values.begin(), sound.frames.values.end());
  for (std::size_t at = 0; at + tracker.length() <= played.size(); at += tracker.hop()) {
    const HeldTracker::Event event = tracker.hear(std::span(played).subspan(at, tracker.length()),
                                                  model, static_cast<float>(threshold_db));
    if (event == HeldTracker::Event::named || event == HeldTracker::Event::unnamed) return true;
  }
  return false;
}

Dataset describe_sounds(const Dataset& sounds, const SoundCutting& cutting, double window_ms,
                        const Stop& stop) {
  std::map<float, HitAnalyser> analysers;  // by rate
  std::vector<Tag> tags;
  std::vector<Real> features;
  sounds.for_each([&](const Example& example) {
    stop.check();
    const Class& its_class = sounds.classes()[example.class_index];
    if (is_ignore(its_class.label)) return;
    tags.push_back({example.id, example.take, its_class.key});
    const Recording& sound = *example.recording;
    if (cutting.mode == SoundCutting::Mode::hits) {
      HitAnalyser& analyser =
          analysers.try_emplace(sound.rate, sound.rate, window_ms).first->second;
      const HitAnalyser::Fingerprint print = HitAnalyser::fingerprint(
          analyser.describe_at(sound.frames.values, onset_in(sound, cutting.onsets)));
      features.insert(features.end(), print.begin(), print.end());
    } else {
      HeldTracker tracker(sound.rate);
      play_until_answer(sound, nullptr, cutting.onsets.threshold_db, tracker);
      features.insert(features.end(), tracker.description().begin(), tracker.description().end());
    }
  });
  Dataset described = sounds.subset({});
  described.append(tags, features);
  return described;
}

}  // namespace discern
