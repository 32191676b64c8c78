#include "core/signal/motion/time_bins.hpp"

#include <algorithm>

#include "core/simd/four.hpp"

namespace discern {
namespace {

// A gap of this many mean ones is a rest of a source that sends only on change.
constexpr double resting_gaps = 5;

void add_mix_of_frames(const float* a, float a_weight, const float* b, float b_weight,
                       std::span<float> sum) {
  std::size_t c = 0;
  for (; c + 4 <= sum.size(); c += 4) {
    simd::store_four(simd::load_four(&sum[c]) + a_weight * simd::load_four(a + c) +
                         b_weight * simd::load_four(b + c),
                     &sum[c]);
  }
  for (; c < sum.size(); ++c) sum[c] += a_weight * a[c] + b_weight * b[c];
}

}  // namespace

void average_into_bins(MovementView movement, std::span<float> bins) noexcept {
  const std::size_t channels = movement.channels();
  const std::size_t count = bins.size() / channels;
  const auto end = static_cast<double>(count);
  std::ranges::fill(bins, 0.0F);

  // Adds the straight line from frame a to frame b. Time is counted in bins.
  const auto add_line = [&](const float* a, double from, const float* b, double to) {
    for (auto bin = static_cast<std::size_t>(from); bin < count; ++bin) {
      const double left = std::max(from, static_cast<double>(bin));
      const double right = std::min(to, static_cast<double>(bin + 1));
      if (right <= left) break;
      const double of_b = (right - left) * ((left + right) / 2 - from) / (to - from);
      add_mix_of_frames(a, static_cast<float>(right - left - of_b), b, static_cast<float>(of_b),
                        bins.subspan(bin * channels, channels));
    }
  };
  const float* frame = movement.values.data();
  if (movement.size() == 1) return add_line(frame, 0, frame, end);

  const double mean_gap = end / static_cast<double>(movement.size() - 1);
  const double duration = movement.duration_ms();
  const double bins_per_ms = duration > 0 ? end / duration : 0;
  double from = 0;
  for (std::size_t i = 1; i < movement.size(); ++i, frame += channels) {
    const double to = duration > 0 ? (movement.times_ms[i] - movement.times_ms[0]) * bins_per_ms
                                   : mean_gap * static_cast<double>(i);
    if (to - from > resting_gaps * mean_gap) {
      add_line(frame, from, frame, to - mean_gap);
      from = to - mean_gap;
    }
    add_line(frame, from, frame + channels, to);
    from = to;
  }
}

}  // namespace discern
