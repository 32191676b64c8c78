#include "core/signal/sound/band_powers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/simd/four.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// Scaled so that its squares sum to 1.
std::vector<float> weights_of_taper(const BandPowers::Taper& taper) {
  const auto ramp = [](std::size_t i, std::size_t count) {
    if (i >= count) return 1.0;
    return 0.5 - 0.5 * std::cos(std::numbers::pi * (static_cast<double>(i) + 0.5) /
                                static_cast<double>(count));
  };
  std::vector<float> weights(taper.length);
  for (std::size_t i = 0; i < taper.length; ++i)
    weights[i] = static_cast<float>(ramp(i, taper.rise) * ramp(taper.length - 1 - i, taper.fall));
  const float norm =
      std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.F));
  for (float& weight : weights) weight /= norm;
  return weights;
}

// Zeros bring the bins close enough to interpolate between, until they are as close as any bands.
std::size_t padded_frame_size(std::size_t length, double rate) {
  constexpr double closest_bins_hz = 20;
  return RealFft::size_for(
      std::max(length, std::min(length * 7 / 4, static_cast<std::size_t>(rate / closest_bins_hz))));
}

}  // namespace

// Evenly spaced in the bass, and by ratio above the corner.
double BandPowers::hz_at(double height) {
  constexpr double lowest = 20;
  constexpr double corner = 200;
  constexpr double highest = 16'000;
  return (lowest + corner) * std::pow((highest + corner) / (lowest + corner), height) - corner;
}

BandPowers::BandPowers(double rate, const Taper& taper, std::size_t count)
    : taper_(weights_of_taper(taper)), fft_(padded_frame_size(taper.length, rate)) {
  const double bins_per_hz = static_cast<double>(fft_.input().size()) / rate;
  const auto edge = [&](std::size_t i) {
    return bins_per_hz * hz_at(static_cast<double>(i) / static_cast<double>(count + 1));
  };
  for (std::size_t i = 0; i < count; ++i)
    bands_.push_back(triangle(edge(i), edge(i + 1), edge(i + 2)));
}

// Integrates the spectrum as interpolated between bins, so that a band which is narrower than a bin
// reads the same wherever the bins fall. The arguments are in bins.
BandPowers::Band BandPowers::triangle(double low, double peak, double high) {
  const double last_bin = static_cast<double>(fft_.input().size()) / 2;
  const double end = std::min(high, last_bin);
  if (low >= end) return {};
  Band band{static_cast<std::size_t>(low), {}};
  band.weights.resize(static_cast<std::size_t>(std::ceil(end)) + 1 - band.first_bin);
  const std::size_t steps = 16 + 2 * band.weights.size();
  const double step = (end - low) / static_cast<double>(steps);
  for (std::size_t i = 0; i < steps; ++i) {
    const double at = low + (static_cast<double>(i) + 0.5) * step;
    const double weight =
        step / last_bin * std::min((at - low) / (peak - low), (high - at) / (high - peak));
    const double beyond = at - std::floor(at);
    const std::size_t bin = static_cast<std::size_t>(at) - band.first_bin;
    band.weights[bin] += static_cast<float>(weight * (1 - beyond));
    band.weights[bin + 1] += static_cast<float>(weight * beyond);
  }
  return band;
}

void BandPowers::add(const float* frame, float share, float* sums) noexcept {
  float* const input = fft_.input().data();
  const float* const taper = taper_.data();
  const std::size_t count = length();
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4)
    simd::store_four(simd::load_four(frame + i) * simd::load_four(taper + i), input + i);
  for (; i < count; ++i) input[i] = frame[i] * taper[i];
  const float* const power = fft_.power().data();
  for (const auto& [first, weights] : bands_)
    *sums++ += share * simd::kernels().dot(power + first, weights.data(), weights.size());
}

}  // namespace discern
