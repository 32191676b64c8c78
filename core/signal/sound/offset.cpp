#include "core/signal/sound/offset.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace discern {
namespace {

constexpr double offset_span_ms = 30;
constexpr std::size_t fewest_offset_means = 3;
// In interquartile ranges of the means.
constexpr float offset_margin = 3;

}  // namespace

DcOffset::DcOffset(double sample_rate)
    : opening_left_(std::max<std::int64_t>(4, std::llround(sample_rate / 1000))),
      lowest_(std::numeric_limits<float>::max()),
      highest_(-lowest_),
      span_(std::max<std::int64_t>(2, std::llround(offset_span_ms * sample_rate / 1000))) {}

void DcOffset::hear(float sample) noexcept {
  if (opening_left_ > 0) hear_opening(sample);
  // A bell-shaped weight keeps tones out of the mean.
  const auto arch = static_cast<double>(place_ * (span_ - place_));
  sum_ += arch * arch * sample;
  weights_ += arch * arch;
  if (++place_ < span_) return;
  place_ = 0;
  add_mean(static_cast<float>(std::exchange(sum_, 0) / std::exchange(weights_, 0)));
}

// A signal that opens on a flat line shows its offset at once.
void DcOffset::hear_opening(float sample) {
  lowest_ = std::min(lowest_, sample);
  highest_ = std::max(highest_, sample);
  const float middle = (lowest_ + highest_) / 2;
  if (--opening_left_ == 0 && highest_ - lowest_ < std::abs(middle) / 8) value_ = middle;
}

// The estimate moves to the median of the recent means only when they agree that it is wrong.
void DcOffset::add_mean(float mean) {
  means_[count_++ % means_.size()] = mean;
  const std::size_t known = std::min(count_, means_.size());
  if (known < fewest_offset_means) return;
  auto sorted = means_;
  std::fill(sorted.begin() + static_cast<std::ptrdiff_t>(known), sorted.end(), HUGE_VALF);
  std::ranges::sort(sorted);
  const std::size_t quarter = (known - 1) / 4;
  const float low = sorted[quarter];
  const float high = sorted[known - 1 - quarter];
  const float median = sorted[known / 2];
  if (std::abs(median - value_) > offset_margin * (high - low)) value_ = median;
}

}  // namespace discern
