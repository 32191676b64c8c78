#include "core/methods/sound/hits/hit_novelty.hpp"

#include <algorithm>

#include "core/base/order_statistics.hpp"
#include "core/methods/sound/hits/hit_cells.hpp"
#include "core/methods/sound/hits/hit_variations.hpp"
#include "core/numeric/sampling.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// These bound the time of a decision, and of the calibration.
constexpr std::size_t most_hit_templates = 16;
constexpr std::size_t most_genuine_misfits = 1000;

// Sums the size of the logarithm of their ratio over the bands, as a mean over the frames.
float hit_mismatch(const HitCells& heard, const HitCells& expected) {
  alignas(64) std::array<float, simd::room_for(HitAnalyser::cells)> ratios{};
  Eigen::Map<HitCells>{ratios.data()} = heard / expected;
  simd::kernels().logarithm(ratios.data(), HitAnalyser::cells);
  float sum = 0;
  const float* first = ratios.data();
  for (const auto& [frames, bands] : HitAnalyser::resolutions) {
    sum += as_column({first, frames * bands}).lpNorm<1>() / static_cast<float>(frames);
    first += frames * bands;
  }
  return sum;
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
  calibrate(set, onsets, seed, stop);
}

// A genuine hit must be explained by the others of its class. An only one is varied more instead.
void HitNovelty::calibrate(const SoundSet& set, const ImaginedOnsets& onsets, unsigned seed,
                           const Stop& stop) {
  HitVariations strong(seed, 0.7F);
  HitVariations slight(seed, 0.35F);
  Rows hits = first_rows(onsets.sounds.size());
  std::erase_if(hits,
                [&](std::uint32_t row) { return onsets.sounds[row][0] == ImaginedOnsets::none; });
  hits = thinned(hits, most_genuine_misfits);
  std::vector<std::vector<float>> of_class(set.class_count);
  for (const std::uint32_t row : hits) {
    stop.check();
    const ImaginedOnsets::Pair classes = onsets.classes_of(row, set);
    const bool lone = templates_[classes[0]].size() == 1;
    const std::span<const float> features = onsets.features.row(row);
    genuine_misfits_.push_back(
        misfit((lone ? strong : slight).vary(features), classes, onsets.sounds[row]));
    of_class[classes[0]].push_back(genuine_misfits_.back());
  }
  // A class that varies is allowed more, though a few hits show that only in part.
  for (std::vector<float>& misfits : of_class)
    tolerances_.push_back(
        misfits.empty() ? 1 : std::pow(nth_value(misfits, misfits.size() * 3 / 4) + 1, 0.6F));
  for (std::size_t i = 0; i < hits.size(); ++i)
    genuine_misfits_[i] /= tolerances_[onsets.classes_of(hits[i], set)[0]];
  std::ranges::sort(genuine_misfits_);
}

// The second class explains what the first leaves over.
float HitNovelty::misfit(std::span<const float> features, ImaginedOnsets::Pair classes,
                         ImaginedOnsets::Pair left_out) const noexcept {
  const HitCellsView audible(audible_.data());
  HitCells heard = audible * heard_cells(features);
  HitCells explained = audible * ringing_cells(features);
  // Nothing counts that lies far below the hit.
  const float floor = 0.01F * typical_energy(added_cells(heard, explained));
  heard += floor;
  explained += floor;
  float least = HUGE_VALF;
  for (const std::int32_t taken_for : classes) {
    if (taken_for == ImaginedOnsets::none) break;
    const std::vector<Template>& templates = templates_[taken_for];
    const HitCells before = explained;
    const HitCells roots = (heard - before).max(0).sqrt();
    const float rough = roots.mean();
    const HitCells masking = before / (rough * rough + 1e-30F);
    for (const Template& taught : templates) {
      if (templates.size() > 1 && std::ranges::count(left_out, taught.sound) > 0) continue;
      const HitCellsView cells(taught.cells.data());
      // The level is judged where the template would stand out.
      const HitCells weights = cells / (cells + masking + 1e-30F);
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
  if (templates_[classes[0]].empty()) return 1;
  const float found = misfit(features, classes, ImaginedOnsets::neither) / tolerances_[classes[0]];
  const auto rank = std::ranges::lower_bound(genuine_misfits_, found) - genuine_misfits_.begin();
  return static_cast<float>(rank) / static_cast<float>(genuine_misfits_.size());
}

}  // namespace discern
