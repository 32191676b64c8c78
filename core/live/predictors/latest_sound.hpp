#pragma once

#include <optional>

#include "core/live/predictors/sound_history.hpp"

namespace discern {

// Remembers the latest hit or note of a stream, for as long as it takes the user to say what it
// was. Only the constructor allocates.
class LatestSound {
 public:
  explicit LatestSound(std::shared_ptr<const SoundHistory> history);

  void note_cut(const SoundCut& cut) noexcept;
  // A sound that begins here was named. The cutter may have found it too faint, or part of another.
  void note_named(std::int64_t onset) noexcept;
  void forget() noexcept { latest_.reset(); }
  // Call it with each few milliseconds. It saves the sound, bit by bit, before the history loses
  // it.
  void preserve() noexcept;

  // With its lead. `cutter` may have a later one under way.
  [[nodiscard]] std::optional<SoundExcerpt> excerpt(SoundCutter cutter, float dc_offset) const;

 private:
  [[nodiscard]] SoundCut merged_with(const SoundCut& cut) const;

  std::shared_ptr<const SoundHistory> history_;
  std::int64_t lead_;
  std::optional<SoundCut> latest_;  // its end may be yet to come
  std::shared_ptr<SoundHistory> saved_;
  std::int64_t saved_onset_ = -1;
  std::int64_t saved_count_ = 0;  // the samples of it at the end of saved_
};

}  // namespace discern
