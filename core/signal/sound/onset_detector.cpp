#include "core/signal/sound/onset_detector.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "core/simd/kernels.hpp"

namespace discern {
namespace {

constexpr double onset_hops_per_second = 44100.0 / 32;
constexpr double lowest_band_hertz = 50;
constexpr double highest_band_hertz = 16'000;
constexpr double band_knee_hertz = 400;
constexpr float power_smoothing = 0.3F;
constexpr std::size_t reference_lag = 6;
constexpr std::size_t reference_span = 28;
constexpr float quietest_power = 1e-10F;
constexpr double usual_rise_db = 1.2;

}  // namespace

OnsetDetector::OnsetDetector(double rate, const Options& options)
    : rate_(rate), changes_(std::max(1L, std::lround(rate / onset_hops_per_second))) {
  const double lowest = lowest_band_hertz + band_knee_hertz;
  const double ratio = std::pow((highest_band_hertz + band_knee_hertz) / lowest, 1.0 / (bands - 1));
  float total = 0;
  for (std::size_t b = 0; b < bands; ++b) {
    const double warped = lowest * std::pow(ratio, b);
    const double turn = 2 * std::numbers::pi * (warped - band_knee_hertz) / rate;
    if (turn >= std::numbers::pi) break;
    const double radius = std::exp(-std::numbers::pi * warped * (ratio - 1) / rate);
    bank_.pole.real[b] = static_cast<float>(radius * std::cos(turn));
    bank_.pole.imaginary[b] = static_cast<float>(radius * std::sin(turn));
    const double gain = (1 - radius) * (1 - radius) / std::sin(turn / 2);
    gains_[b] = static_cast<float>(gain * gain / static_cast<double>(hop()));
    total += weights_[b] = static_cast<float>(std::sqrt(warped));
  }
  for (float& weight : weights_) weight /= total;
  set(options);
  restart();
}

void OnsetDetector::set(const Options& options) noexcept {
  least_rise_ = static_cast<float>(usual_rise_db * std::numbers::ln10 / 10 *
                                   std::pow(16, 0.5 - options.sensitivity));
  least_peak_ = static_cast<float>(std::pow(10, (options.threshold_db - 100) / 20));
  debounce_ = std::llround(options.debounce_ms * rate_ / 1000);
}

void OnsetDetector::restart_after_silence() noexcept {
  bank_.first = bank_.second = {};
  powers_ = {};
  for (Bands& levels : levels_) levels.fill(std::log(quietest_power));
  hops_ = 0;
  deaf_ = 0;
}

void OnsetDetector::restart() noexcept {
  restart_after_silence();
  deaf_ = static_cast<std::int64_t>((reference_lag + reference_span) * hop());
}

// Returns the hop's peak.
float OnsetDetector::filter(std::span<const float> one_hop) {
  const auto finite = [](float sample) { return std::abs(sample) < 1e6F ? sample : 0; };
  if (hops_ == 0) offset_ = previous_ = finite(one_hop[0]);
  float peak = 0;
  float sum = 0;
  for (std::size_t i = 0; i < hop(); ++i) {
    const float sample = finite(one_hop[i]);
    // The constant keeps the filters above denormal numbers.
    changes_[i] = sample - previous_ + 1e-12F;
    previous_ = sample;
    peak = std::max(peak, std::abs(sample - offset_));
    sum += sample;
  }
  offset_ += 0.02F * (sum / static_cast<float>(hop()) - offset_) + 1e-20F;
  Bands energies;
  simd::kernels().filter(bank_, changes_.data(), hop(), energies.data());
  Bands& levels = levels_[++hops_ % remembered_hops];
  for (std::size_t b = 0; b < bands; ++b) {
    powers_[b] += power_smoothing * (gains_[b] * energies[b] + quietest_power - powers_[b]);
    levels[b] = powers_[b];
  }
  simd::kernels().logarithm(levels.data(), bands);
  return peak;
}

const OnsetDetector::Bands& OnsetDetector::levels_at(std::size_t hops_ago) const {
  return levels_[(hops_ - hops_ago) % remembered_hops];
}

float OnsetDetector::rise_of(const Bands& levels, const Bands& reference) const {
  Bands rises;
  for (std::size_t b = 0; b < bands; ++b) rises[b] = std::max(0.0F, levels[b] - reference[b]);
  return simd::kernels().dot(rises.data(), weights_.data(), bands);
}

std::optional<Onset> OnsetDetector::hear(std::span<const float> one_hop) noexcept {
  const float peak = filter(one_hop);
  deaf_ -= static_cast<std::int64_t>(hop());
  if (deaf_ > 0 || peak < least_peak_) return std::nullopt;
  Bands reference = levels_at(reference_lag);
  for (std::size_t ago = 1; ago < reference_span; ++ago) {
    const Bands& levels = levels_at(reference_lag + ago);
    for (std::size_t b = 0; b < bands; ++b) reference[b] = std::max(reference[b], levels[b]);
  }
  const float rise = rise_of(levels_at(0), reference);
  if (rise < least_rise_) return std::nullopt;
  std::size_t hops = 1;
  while (hops < reference_lag && rise_of(levels_at(hops), reference) > rise / 3) ++hops;
  deaf_ = debounce_;
  return Onset{std::min(hops, hops_) * hop()};
}

std::vector<std::size_t> find_onsets(std::span<const float> sound, double rate,
                                     const OnsetDetector::Options& options) {
  OnsetDetector detector(rate, options);
  detector.restart_after_silence();
  std::vector<std::size_t> starts;
  for (std::size_t end = detector.hop(); end <= sound.size(); end += detector.hop()) {
    if (const auto onset = detector.hear(sound.first(end).last(detector.hop())))
      starts.push_back(end - onset->samples_ago);
  }
  return starts;
}

}  // namespace discern
