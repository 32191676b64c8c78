#pragma once

#include "core/methods/sound/hits/imagined_performance.hpp"
#include "core/signal/sound/hit_analyser.hpp"

namespace discern {

// How badly the taught hits, each added to what was ringing, explain a sound.
class HitNovelty {
 public:
  HitNovelty() = default;
  HitNovelty(const SoundSet& set, const ImaginedOnsets& onsets, unsigned seed, const Stop& stop);

  // The share of genuine hits that are explained better. The sound is taken for the first class,
  // and the second too unless that is `none`.
  [[nodiscard]] float of(std::span<const float> features,
                         ImaginedOnsets::Pair classes) const noexcept;

 private:
  struct Template {
    std::int32_t sound;
    std::array<float, HitAnalyser::cells> cells;  // with a typical energy of 1
  };

  void calibrate(const SoundSet& set, const ImaginedOnsets& onsets, unsigned seed,
                 const Stop& stop);
  [[nodiscard]] float misfit(std::span<const float> features, ImaginedOnsets::Pair classes,
                             ImaginedOnsets::Pair left_out) const noexcept;

  std::array<float, HitAnalyser::cells> audible_{};
  std::vector<std::vector<Template>> templates_;  // of each class
  std::vector<float> tolerances_;                 // of each class
  std::vector<float> genuine_misfits_;            // in order
};

}  // namespace discern
