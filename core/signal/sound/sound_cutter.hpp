// Cutting sound into recordings of hits or notes, in the same way whether it is live or whole.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/data/recording.hpp"
#include "core/signal/sound/hit_cutter.hpp"
#include "core/signal/sound/note_cutter.hpp"
#include "core/signal/sound/onset_detector.hpp"

namespace discern {

struct SoundCutting {
  enum class Mode { hits, held };

  Mode mode = Mode::hits;
  OnsetDetector::Options onsets = {};

  bool operator==(const SoundCutting&) const = default;
};

// Cuts one stream. Its times count samples from the first that it heard. It never allocates.
class SoundCutter {
 public:
  SoundCutter(double rate, const SoundCutting& cutting) : levels_(rate) { set(cutting); }

  // Another mode drops the sound that is under way.
  void set(const SoundCutting& cutting) noexcept;
  // Takes a few milliseconds of sound, and the time of an onset that was noticed in them, if any.
  // This and finish() return a sound that has ended.
  std::optional<SoundCut> hear(std::span<const float> samples, float dc_offset,
                               std::optional<std::int64_t> onset) noexcept;
  // Ends what is under way. Call it until it returns nothing.
  std::optional<SoundCut> finish() noexcept;
  // What follows is judged apart from what came before.
  void begin_take() noexcept;

 private:
  SoundLevels levels_;
  bool cuts_hits_ = true;
  float threshold_power_ = 0;
  HitCutter hits_;
  NoteCutter notes_;
};

// The hits or notes of a whole mono sound, each with its lead; none if it is silent. Throws an
// Error if a sample is no finite number.
std::vector<Recording> cut_sound(std::span<const float> sound, double rate,
                                 const SoundCutting& cutting, const Stop& stop = Stop());

// The hit or note from `start` to `end`, with its lead.
Recording sound_at(std::span<const float> sound, double rate, std::size_t start, std::size_t end);

// Sound that is to be ignored is kept whole and has no lead, but for parts that are all silence.
// Throws an Error as cut_sound() does.
std::vector<Recording> cut_ignored_sound(std::span<const float> sound, double rate);

// These samples, less a DC offset, as a recording.
Recording sound_recording(std::vector<float> samples, double rate, float dc_offset = 0);
bool is_silence(std::span<const float> sound);

}  // namespace discern
