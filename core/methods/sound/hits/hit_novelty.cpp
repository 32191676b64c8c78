#include "core/methods/sound/hits/hit_novelty.hpp"

#include <algorithm>

#include "core/numeric/sampling.hpp"

namespace discern {

HitNovelty::HitNovelty(const ImaginedOnsets& onsets, const Stop& stop) {
  Rows rows = first_rows(onsets.struck.size());
  std::erase_if(rows, [&](std::uint32_t row) { return onsets.struck[row][0] < 0; });
  rows = thinned(rows, 256);
  for (const std::uint32_t row : rows)
    taught_.emplace_back(onsets.struck[row][0], HitAnalyser::fingerprint(onsets.features.row(row)));
  stop.check();
  for (const std::uint32_t row : rows)
    usual_.push_back(strangeness(onsets.features.row(row), onsets.struck[row][0]));
  std::ranges::sort(usual_);
}

float HitNovelty::strangeness(std::span<const float> features,
                              std::int32_t left_out) const noexcept {
  const HitAnalyser::Fingerprint heard = HitAnalyser::fingerprint(features);
  float least = HUGE_VALF;
  for (const auto& [sound, taught] : taught_) {
    float sum = 0;
    for (std::size_t i = 0; i < heard.size(); ++i)
      sum += (heard[i] - taught[i]) * (heard[i] - taught[i]);
    if (sound != left_out) least = std::min(least, sum);
  }
  return least;
}

float HitNovelty::of(std::span<const float> features) const noexcept {
  const auto rank = std::ranges::lower_bound(usual_, strangeness(features, -1)) - usual_.begin();
  return static_cast<float>(rank) / static_cast<float>(usual_.size() + 1);
}

}  // namespace discern
