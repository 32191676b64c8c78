#pragma once

#include <optional>

#include "core/signal/sound/sound_cut.hpp"
#include "core/signal/sound/sound_levels.hpp"

namespace discern {

// Decides which onsets are hits worth learning, and where each ends. The onset detector is keen,
// because a model can learn to pass over its mistakes; but a lesson must be free of them.
class HitCutter {
 public:
  // Each of these three returns a hit that has ended.
  std::optional<SoundCut> on_onset(const SoundLevels& levels, std::int64_t onset) noexcept;
  std::optional<SoundCut> on_frame(const SoundLevels& levels) noexcept;
  // Call it until it returns nothing.
  std::optional<SoundCut> finish(const SoundLevels& levels) noexcept;

 private:
  struct Hit {
    SoundCut cut;
    SoundPower background;
    SoundPower peak;
  };

  std::optional<SoundCut> judge_candidate(const SoundLevels& levels, std::int64_t onset,
                                          std::int64_t until);
  std::optional<SoundCut> close(const SoundLevels& levels, Hit hit, std::int64_t end);

  std::optional<std::int64_t> candidate_;  // an onset whose attack is still being heard
  std::optional<Hit> open_;
  SoundPower previous_peak_;  // it fades
  float loudest_ = 0;         // of the hits that have ended
};

}  // namespace discern
