#include "core/methods/sound/hit_model.hpp"

#include <algorithm>

#include "core/methods/sound/hits/hit_variations.hpp"

namespace discern {

HitModel::HitModel(const SoundSet& set, const Options& options, const Stop& stop)
    : together_(options.together), inputs_(set.rate) {
  const ImaginedOnsets onsets =
      imagine_performance(set, {options.window_ms, together_, options.onsets, options.seed}, stop);
  HitVariations variations(options.seed);
  std::mt19937 random(options.seed);
  std::array<float, HitAnalyser::feature_count> varied{};
  const auto draw = [&](float* inputs, std::span<float> targets) {
    const std::size_t row = random() % onsets.struck.size();
    variations.vary(onsets.features.row(row), varied);
    inputs_.fill(varied.data(), inputs);
    for (const std::int32_t sound : onsets.struck[row])
      if (sound != ImaginedOnsets::none) targets[set.classes[sound]] = 1;
    if (onsets.struck[row][0] == ImaginedOnsets::none) targets.back() = 1;
  };
  const std::size_t examples = std::clamp<std::size_t>(set.sounds.size(), 4, 100) * 1500;
  network_ = HitNetwork({HitInputs::count, set.class_count + 1, !together_}, draw, examples,
                        options.seed, stop);
  novelty_ = HitNovelty(onsets, stop);
}

std::size_t HitModel::scratch_size() const {
  return simd::room_for(HitInputs::count) + network_.scratch_size();
}

HitModel::Decision HitModel::decide(std::span<const float> features, float* scratch,
                                    std::span<float> probabilities) const noexcept {
  inputs_.fill(features.data(), scratch);
  const std::span<const float> outputs =
      network_.evaluate(scratch, scratch + simd::room_for(HitInputs::count));
  const float nothing = outputs.back();
  for (std::size_t i = 0; i < probabilities.size(); ++i)
    probabilities[i] =
        together_ ? outputs[i] : std::min(1.F, outputs[i] / std::max(1 - nothing, 1e-6F));
  const auto winner =
      static_cast<std::size_t>(std::ranges::max_element(probabilities) - probabilities.begin());
  return {nothing > 0.5F, winner, novelty_.of(features)};
}

}  // namespace discern
