#pragma once

#include "core/methods/sound/hits/imagined_performance.hpp"
#include "core/signal/sound/hit_analyser.hpp"

namespace discern {

// How unlike every taught hit a sound is.
class HitNovelty {
 public:
  HitNovelty() = default;
  HitNovelty(const ImaginedOnsets& onsets, const Stop& stop);

  [[nodiscard]] float of(std::span<const float> features) const noexcept;

 private:
  [[nodiscard]] float strangeness(std::span<const float> features,
                                  std::int32_t left_out) const noexcept;

  std::vector<std::pair<std::int32_t, HitAnalyser::Fingerprint>> taught_;
  std::vector<float> usual_;
};

}  // namespace discern
