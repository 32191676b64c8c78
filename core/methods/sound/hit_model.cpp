#include "core/methods/sound/hit_model.hpp"

#include <algorithm>
#include <numeric>

#include "core/methods/sound/hits/hit_variations.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

constexpr std::size_t hit_passages_per_effort = 5;
constexpr std::size_t hit_examples_per_effort = 2500;
constexpr std::size_t hit_examples_per_ignored_passage = 400;

// The work is in proportion to this. Past a point, more hits of a class bring their own variety.
std::size_t hit_effort(const SoundSet& set) {
  const std::size_t hits = set.sounds.size();
  return std::max<std::size_t>(2, std::min(hits, 40 + 3 * set.class_count) + hits / 16);
}

// Each moment is heard a few times, unless there are very many.
std::size_t ignored_passages_for(const SoundSet& set) {
  double seconds = 0;
  for (const std::span<const float> sound : set.ignored)
    seconds += static_cast<double>(sound.size()) / set.rate;
  return static_cast<std::size_t>(std::ceil(std::min(3 * seconds, 200.0)));
}

// The network has an output for each class, and a last one for nothing.
HitNetwork learn_hit_network(const SoundSet& set, const ImaginedOnsets& onsets,
                             const HitInputs& inputs, const HitModel::Options& options,
                             const Stop& stop) {
  Rows hits;
  Rows others;
  for (std::uint32_t row = 0; row < onsets.sounds.size(); ++row)
    (onsets.sounds[row] == ImaginedOnsets::neither ? others : hits).push_back(row);
  // However much is ignored, it does not crowd out the hits.
  const std::size_t others_weight = std::min(others.size(), hits.size() / 2);

  HitVariations variations(options.seed, 1);
  std::mt19937 random(options.seed);
  const auto draw = [&](float* drawn, std::span<float> targets) {
    const bool is_hit = random() % (hits.size() + others_weight) < hits.size();
    const Rows& rows = is_hit ? hits : others;
    const std::uint32_t row = rows[random() % rows.size()];
    inputs.fill(variations.vary(onsets.features.row(row)), drawn);
    for (const std::int32_t present : onsets.classes_of(row, set))
      if (present != ImaginedOnsets::none) targets[present] = 1;
    targets.back() = is_hit ? 0 : 1;
  };
  const std::size_t examples = hit_examples_per_effort * std::max<std::size_t>(hit_effort(set), 3) +
                               hit_examples_per_ignored_passage * ignored_passages_for(set);
  return {{HitInputs::count, set.class_count + 1, !options.together},
          draw,
          examples,
          options.seed,
          stop};
}

ImaginedOnsets::Pair likeliest_hit_classes(std::span<const float> probabilities, bool together) {
  const auto winner =
      static_cast<std::int32_t>(std::ranges::max_element(probabilities) - probabilities.begin());
  ImaginedOnsets::Pair classes{winner, ImaginedOnsets::none};
  float second = 0.5F;
  for (std::int32_t i = 0; together && i < std::ssize(probabilities); ++i) {
    if (i == winner || probabilities[i] <= second) continue;
    second = probabilities[i];
    classes[1] = i;
  }
  return classes;
}

}  // namespace

HitModel::HitModel(const SoundSet& set, const Options& options, const Stop& stop)
    : together_(options.together), inputs_(set.rate) {
  const PerformancePlan plan{hit_passages_per_effort * hit_effort(set),
                             ignored_passages_for(set),
                             options.window_ms,
                             together_,
                             options.onsets,
                             options.seed};
  const ImaginedOnsets onsets = imagine_performance(set, plan, stop);
  network_ = learn_hit_network(set, onsets, inputs_, options, stop);
  novelty_ = HitNovelty(set, onsets, options.seed, stop);
}

std::size_t HitModel::scratch_size() const {
  return simd::room_for(HitInputs::count) + network_.scratch_size();
}

HitModel::Decision HitModel::decide(std::span<const float> features, float* scratch,
                                    std::span<float> probabilities) const noexcept {
  const float energy = std::reduce(features.begin(), features.begin() + HitAnalyser::cells);
  if (!(energy > 0) || !std::isfinite(std::reduce(features.begin(), features.end()))) {
    std::ranges::fill(probabilities, together_ ? 0 : 1 / static_cast<float>(probabilities.size()));
    return {.nothing = true, .novelty = 1};
  }
  inputs_.fill(features, scratch);
  const std::span<const float> outputs =
      network_.evaluate(scratch, scratch + simd::room_for(HitInputs::count));
  // Alone, a class's probability is given that the onset is a hit.
  constexpr float least = 1e-30F;
  const float total = together_ ? 1
                                : std::reduce(outputs.begin(), outputs.end() - 1,
                                              least * static_cast<float>(probabilities.size()));
  for (std::size_t i = 0; i < probabilities.size(); ++i)
    probabilities[i] = std::min(1.F, (outputs[i] + least) / total);

  const ImaginedOnsets::Pair classes = likeliest_hit_classes(probabilities, together_);
  const auto winner = static_cast<std::size_t>(classes[0]);
  return {outputs.back() > outputs[winner], winner, novelty_.of(features, classes)};
}

}  // namespace discern
