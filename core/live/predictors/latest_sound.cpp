#include "core/live/predictors/latest_sound.hpp"

namespace discern {
namespace {

constexpr std::size_t samples_saved_at_once = 512;

}  // namespace

LatestSound::LatestSound(std::shared_ptr<const SoundHistory> history)
    : history_(std::move(history)),
      lead_(history_->samples_in(sound_lead_ms)),
      saved_(std::make_shared<SoundHistory>(history_->rate(),
                                            lead_ + history_->samples_in(longest_hit_ms))) {}

// A sound that was named well within a cut is the later one, and ends with the cut.
SoundCut LatestSound::merged_with(const SoundCut& cut) const {
  // A short last part of a long note may be no more than its release.
  const bool is_later_part = latest_ && latest_->goes_on && latest_->end == cut.onset;
  if (is_later_part && cut.end - cut.onset < history_->samples_in(longest_hit_ms)) return *latest_;
  if (!latest_ || latest_->onset < cut.onset + history_->samples_in(shortest_hit_ms)) return cut;
  const std::int64_t least_end = latest_->onset + history_->samples_in(shortest_hit_ms);
  return cut.end > least_end ? SoundCut{latest_->onset, cut.end} : *latest_;
}

void LatestSound::note_cut(const SoundCut& cut) noexcept { latest_ = merged_with(cut); }

void LatestSound::note_named(std::int64_t onset) noexcept {
  latest_ = SoundCut{onset, onset + history_->samples_in(2 * shortest_hit_ms)};
}

void LatestSound::preserve() noexcept {
  if (!latest_ || history_->end() - latest_->onset < history_->samples_in(longest_part_ms)) return;
  if (std::exchange(saved_onset_, latest_->onset) != latest_->onset) saved_count_ = 0;
  const std::int64_t wanted =
      lead_ + std::min(latest_->end - latest_->onset, history_->samples_in(longest_hit_ms));
  if (saved_count_ >= wanted) return;
  std::array<float, samples_saved_at_once> room{};
  const std::span part =
      std::span(room).first(std::min<std::size_t>(room.size(), wanted - saved_count_));
  history_->copy(latest_->onset - lead_ + saved_count_, part);
  saved_->append(part.size(), [part](std::size_t i) { return part[i]; });
  saved_count_ += std::ssize(part);
}

std::optional<SoundExcerpt> LatestSound::excerpt(SoundCutter cutter, float dc_offset) const {
  std::optional<SoundCut> sound = latest_;
  while (const std::optional<SoundCut> cut = cutter.finish()) sound = merged_with(*cut);
  if (!sound) return std::nullopt;
  const std::int64_t start = sound->onset - lead_;
  const bool is_nearly_lost =
      history_->end() - start > history_->samples_in(longest_part_ms + longest_hit_ms);
  if (is_nearly_lost && saved_onset_ == sound->onset)
    return SoundExcerpt{saved_, saved_->end() - saved_count_, saved_->end(), dc_offset};
  if (history_->end() - start > history_->capacity()) return std::nullopt;
  return SoundExcerpt{history_, start, std::min(sound->end, history_->end()), dc_offset};
}

}  // namespace discern
