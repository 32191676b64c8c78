#include "core/signal/sound/fft.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/simd/four.hpp"

namespace discern {

std::size_t RealFft::size_for(std::size_t count) {
  constexpr std::size_t step = 32;
  for (std::size_t steps = std::max<std::size_t>(1, (count + step - 1) / step);; ++steps) {
    std::size_t rest = steps;
    for (const std::size_t factor : {2, 3, 5}) {
      while (rest % factor == 0) rest /= factor;
    }
    if (rest == 1) return steps * step;
  }
}

RealFft::RealFft(std::size_t size) : input_(size), bins_(size), work_(size) {
  if (size != size_for(size)) fail("cannot transform ", size, " samples; try ", size_for(size));
  fft_.reset(discern_fft_open(static_cast<int>(size)));
}

std::span<const float> RealFft::power() noexcept {
  const float* const bins = bins_.data();
  float* const powers = work_.data();
  discern_fft_forward(fft_.get(), input_.data(), bins_.data(), powers);
  const std::size_t half = input_.size() / 2;
  for (std::size_t bin = 0; bin < half; bin += 4) {
    simd::Four<float> low = simd::load_four(bins + 2 * bin);
    simd::Four<float> high = simd::load_four(bins + 2 * bin + 4);
    low *= low;
    high *= high;
    simd::store_four(simd::Four<float>{low[0], low[2], high[0], high[2]} +
                         simd::Four<float>{low[1], low[3], high[1], high[3]},
                     powers + bin);
  }
  powers[0] = bins[0] * bins[0];
  powers[half] = bins[1] * bins[1];
  return {powers, half + 1};
}

}  // namespace discern
