#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/simd/four.hpp"

namespace discern {

// How far each centred feature may lie from what was taught. A model has seen nothing beyond, so an
// input is brought back within, and its answer is trusted less.
struct FeatureLimits {
  // Each has an entry for every feature, and more up to a multiple of four; or all are empty.
  std::vector<float> lows;
  std::vector<float> highs;
  std::vector<float> units;  // in which an excess is measured
  // For a feature that does not tell the classes apart, what stands for it when it is out of
  // bounds. NaN for the others, which stop at the limit.
  std::vector<float> stand_ins;

  using Flags = decltype(simd::Four<float>{} > 0);

  // Plain pointers, which a loop that also writes need not load again.
  struct View {
    const float* lows;
    const float* highs;

    // Which of the four features from `first` on are out of bounds.
    [[nodiscard, gnu::always_inline]] Flags outside(std::size_t first,
                                                    simd::Four<float> four) const noexcept {
      return (four < simd::load_four(&lows[first])) | (four > simd::load_four(&highs[first]));
    }
  };

  [[nodiscard]] View view() const noexcept { return {lows.data(), highs.data()}; }
  [[nodiscard, gnu::always_inline]] static bool any(Flags flags) noexcept {
    return (flags[0] | flags[1] | flags[2] | flags[3]) != 0;
  }

  // Returns the familiarity: 1 within the limits, and towards 0 far outside.
  float bring_within(float* x) const noexcept {
    constexpr double half_familiar = 6;  // in units
    double squares = 0;
    for (std::size_t first = 0; first < lows.size(); first += 4) {
      if (!any(view().outside(first, simd::load_four(x + first)))) continue;
      for (std::size_t f = first; f < first + 4; ++f) {
        const float within = std::clamp(x[f], lows[f], highs[f]);
        if (within == x[f]) continue;
        const double excess = (double{x[f]} - within) / units[f];
        squares += excess * excess;
        x[f] = std::isnan(stand_ins[f]) ? within : stand_ins[f];
      }
    }
    const double ratio = squares / (half_familiar * half_familiar);
    return static_cast<float>(1 / (1 + ratio * ratio));
  }
};

}  // namespace discern
