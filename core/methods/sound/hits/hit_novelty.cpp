#include "core/methods/sound/hits/hit_novelty.hpp"

#include <algorithm>

#include "core/methods/sound/hits/hit_cells.hpp"
#include "core/methods/sound/hits/hit_variations.hpp"
#include "core/numeric/sampling.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// These bound the time of a decision, and of the calibration.
constexpr std::size_t most_hit_templates = 24;
constexpr std::size_t most_genuine_misfits = 1000;

// The mean square of the logarithm of their ratio.
float hit_mismatch(const HitCells& heard, const HitCells& expected) {
  alignas(64) std::array<float, simd::room_for(HitAnalyser::cells)> ratios{};
  Eigen::Map<HitCells>{ratios.data()} = heard / expected;
  simd::kernels().logarithm(ratios.data(), HitAnalyser::cells);
  return simd::kernels().dot(ratios.data(), ratios.data(), HitAnalyser::cells) / HitAnalyser::cells;
}

}  // namespace

HitNovelty::HitNovelty(const SoundSet& set, const ImaginedOnsets& onsets, unsigned seed,
                       const Stop& stop)
    : audible_(audible_cells(set.rate)) {
  std::vector<Rows> members(set.class_count);
  for (std::uint32_t sound = 0; sound < set.sounds.size(); ++sound)
    members[set.classes[sound]].push_back(sound);
  for (const Rows& sounds : members) {
    std::vector<Template>& templates = templates_.emplace_back();
    for (const std::uint32_t sound : thinned(sounds, most_hit_templates)) {
      const std::span<const float> taught = onsets.features.row(sound);
      const HitCells added =
          HitCellsView(audible_.data()) * added_cells(heard_cells(taught), ringing_cells(taught));
      templates.push_back({static_cast<std::int32_t>(sound), {}});
      Eigen::Map<HitCells>{templates.back().cells.data()} = added / typical_energy(added);
    }
  }

  // A hit must be explained by the others of its class. An only one is varied instead.
  HitVariations variations(seed, 1.F);
  HitVariations slight(seed, 0.F);
  Rows hits = first_rows(onsets.sounds.size());
  std::erase_if(hits,
                [&](std::uint32_t row) { return onsets.sounds[row][0] == ImaginedOnsets::none; });
  for (const std::uint32_t row : thinned(hits, most_genuine_misfits)) {
    stop.check();
    const ImaginedOnsets::Pair classes = onsets.classes_of(row, set);
    const bool lone = templates_[classes[0]].size() == 1;
    const std::span<const float> features = onsets.features.row(row);
    genuine_misfits_.push_back(misfit(lone ? variations.vary(features) : slight.vary(features),
                                      classes, onsets.sounds[row]));
  }
  std::ranges::sort(genuine_misfits_);
}

float HitNovelty::misfit(std::span<const float> features, ImaginedOnsets::Pair classes,
                         ImaginedOnsets::Pair left_out) const noexcept {
  const HitCellsView audible(audible_.data());
  HitCells heard = audible * heard_cells(features);
  HitCells explained = audible * ringing_cells(features);
  const float floor = 0.03F * typical_energy(added_cells(heard, explained));
  heard += floor;
  explained += floor;
  float least = HUGE_VALF;
  for (const std::int32_t taken_for : classes) {
    if (taken_for == ImaginedOnsets::none) break;
    const std::vector<Template>& templates = templates_[taken_for];
    const HitCells before = explained;
    const HitCells roots = (heard - before).max(0).sqrt();
    for (const Template& taught : templates) {
      if (templates.size() > 1 && std::ranges::count(left_out, taught.sound) > 0) continue;
      const HitCellsView cells(taught.cells.data());
      // The level is judged where the template would stand out.
      const float rough = roots.mean();
      const HitCells weights = cells / (cells + before / (rough * rough + 1e-30F));
      const float root = (weights * roots).sum() / ((weights * cells.sqrt()).sum() + 1e-30F);
      const HitCells expected = before + root * root * cells;
      const float mismatch = hit_mismatch(heard, expected);
      if (mismatch < least) {
        least = mismatch;
        explained = expected;
      }
    }
  }
  return least;
}

float HitNovelty::of(std::span<const float> features, ImaginedOnsets::Pair classes) const noexcept {
  const float found = misfit(features, classes, ImaginedOnsets::neither);
  const auto rank = std::ranges::lower_bound(genuine_misfits_, found) - genuine_misfits_.begin();
  return static_cast<float>(rank) / static_cast<float>(genuine_misfits_.size());
}

}  // namespace discern
