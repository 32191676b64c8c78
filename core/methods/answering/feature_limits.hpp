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

  [[nodiscard, gnu::always_inline]] bool are_exceeded_by(const float* x) const noexcept {
    auto outside = simd::Four<float>{} > 0;
    for (std::size_t f = 0; f < lows.size(); f += 4) {
      const simd::Four<float> four = simd::load_four(x + f);
      outside |= (four < simd::load_four(&lows[f])) | (four > simd::load_four(&highs[f]));
    }
    return (outside[0] | outside[1] | outside[2] | outside[3]) != 0;
  }

  // Returns the familiarity: 1 within the limits, and towards 0 far outside.
  float bring_within(float* x) const noexcept {
    constexpr double half_familiar = 6;  // in units
    double squares = 0;
    for (std::size_t f = 0; f < lows.size(); ++f) {
      const float within = std::clamp(x[f], lows[f], highs[f]);
      if (within == x[f]) continue;
      const double excess = (double{x[f]} - within) / units[f];
      squares += excess * excess;
      x[f] = std::isnan(stand_ins[f]) ? within : stand_ins[f];
    }
    const double ratio = squares / (half_familiar * half_familiar);
    return static_cast<float>(1 / (1 + ratio * ratio));
  }
};

}  // namespace discern
