#include "core/signal/sound/hit_analyser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/signal/sound/fft.hpp"
#include "core/simd/four.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// The window opens this long before the onset, while its taper rises.
constexpr double hit_rise_ms = 2;

// Bands are evenly spaced in the bass, and by ratio above the corner.
double hit_band_hz(double height) {
  constexpr double lowest = 20;
  constexpr double corner = 200;
  constexpr double highest = 16'000;
  return (lowest + corner) * std::pow((highest + corner) / (lowest + corner), height) - corner;
}

// Rises and falls as a raised cosine, and is flat between.
std::vector<float> hit_taper(std::size_t length, std::size_t rise, std::size_t fall) {
  const auto ramp = [](std::size_t i, std::size_t count) {
    const double share = std::min(1.0, (static_cast<double>(i) + 0.5) / static_cast<double>(count));
    return 0.5 - 0.5 * std::cos(std::numbers::pi * share);
  };
  std::vector<float> taper(length);
  for (std::size_t i = 0; i < length; ++i)
    taper[i] = static_cast<float>(ramp(i, rise) * ramp(length - 1 - i, fall));
  return taper;
}

}  // namespace

// The power of a tapered frame in overlapping triangular bands.
class HitAnalyser::Bands {
 public:
  Bands(double rate, std::vector<float> taper, std::size_t count)
      : taper_(std::move(taper)), fft_(RealFft::size_for(length() * 7 / 4)) {
    const auto size = static_cast<double>(fft_.input().size());
    const double gain =
        2 / (size * std::inner_product(taper_.begin(), taper_.end(), taper_.begin(), 0.0));
    const auto edge = [&](std::size_t i) {
      return hit_band_hz(static_cast<double>(i) / static_cast<double>(count + 1)) * size / rate;
    };
    for (std::size_t band = 0; band < count; ++band)
      bands_.push_back(triangle(edge(band), edge(band + 1), edge(band + 2), size / 2, gain));
  }

  [[nodiscard]] std::size_t length() const { return taper_.size(); }

  // Adds `share` of each band's power to `sums`.
  void add(const float* frame, float share, float* sums) noexcept {
    const std::span<float> input = fft_.input();
    std::size_t i = 0;
    for (; i + 4 <= length(); i += 4)
      simd::store_four(simd::load_four(frame + i) * simd::load_four(&taper_[i]), &input[i]);
    for (; i < length(); ++i) input[i] = frame[i] * taper_[i];
    const float* power = fft_.power().data();
    for (const auto& [first, weights] : bands_)
      *sums++ += share * simd::kernels().dot(power + first, weights.data(), weights.size());
  }

 private:
  struct Band {
    std::size_t first_bin = 0;
    std::vector<float> weights;
  };

  // Integrates the spectrum as interpolated between bins, so that a band which is narrower than a
  // bin reads the same wherever the bins fall. The arguments are in bins.
  static Band triangle(double low, double peak, double high, double last_bin, double gain) {
    const double end = std::min(high, last_bin);
    if (low >= end) return {};
    Band band{static_cast<std::size_t>(low), {}};
    band.weights.resize(static_cast<std::size_t>(std::ceil(end)) + 1 - band.first_bin);
    const std::size_t steps = 16 + 2 * band.weights.size();
    const double step = (end - low) / static_cast<double>(steps);
    for (std::size_t i = 0; i < steps; ++i) {
      const double at = low + (static_cast<double>(i) + 0.5) * step;
      const double weight =
          gain * step * std::min((at - low) / (peak - low), (high - at) / (high - peak));
      const double beyond = at - std::floor(at);
      const std::size_t bin = static_cast<std::size_t>(at) - band.first_bin;
      band.weights[bin] += static_cast<float>(weight * (1 - beyond));
      band.weights[bin + 1] += static_cast<float>(weight * beyond);
    }
    return band;
  }

  std::vector<float> taper_;
  RealFft fft_;
  std::vector<Band> bands_;
};

HitAnalyser::HitAnalyser(double rate, double window_ms) {
  const auto samples_in = [rate](double ms) {
    return static_cast<std::size_t>(std::max(4.0, std::round(ms * rate / 1000)));
  };
  after_ = samples_in(window_ms);
  rise_ = samples_in(hit_rise_ms);
  const std::size_t slice = after_ / 2;
  narrow_ =
      std::make_unique<Bands>(rate, hit_taper(rise_ + after_, rise_, after_ / 2), narrow_bands);
  wide_ = std::make_unique<Bands>(rate, hit_taper(slice, slice / 2, slice / 2), wide_bands);
  before_ = rise_ + narrow_->length() + after_ / 2;
  excerpt_.resize(before_ + after_);
}

HitAnalyser::HitAnalyser(HitAnalyser&&) noexcept = default;
HitAnalyser& HitAnalyser::operator=(HitAnalyser&&) noexcept = default;
HitAnalyser::~HitAnalyser() = default;

std::span<const float> HitAnalyser::describe(std::span<const float> before_and_after) noexcept {
  return describe_at(before_and_after, before_);
}

std::span<const float> HitAnalyser::describe_at(std::span<const float> sound,
                                                std::size_t onset) noexcept {
  const std::size_t first = std::min(onset - std::min(onset, before_), sound.size());
  const std::span<const float> known =
      sound.subspan(first, std::min(onset + after_, sound.size()) - first);
  const std::size_t missing = before_ - std::min(onset, before_);
  const std::size_t lead =
      std::min(known.size(), before_ - missing - std::min(before_ - missing, rise_));
  const float offset =
      lead == 0 ? 0 : std::reduce(known.begin(), known.begin() + lead) / static_cast<float>(lead);
  std::ranges::fill(excerpt_, 0.F);
  std::ranges::transform(known, excerpt_.begin() + missing,
                         [offset](float sample) { return sample - offset; });

  features_.fill(0);
  float* heard = features_.data();
  float* ringing = heard + cells;
  const float* start = excerpt_.data() + before_;
  narrow_->add(start - rise_, 1, heard);
  narrow_->add(excerpt_.data(), 0.5F, ringing);
  narrow_->add(start - rise_ - narrow_->length(), 0.5F, ringing);
  const std::size_t hop = wide_->length() / 2;
  for (std::size_t i = 0; i < slices; ++i)
    wide_->add(start - hop + i * hop, 1, heard + narrow_bands + i * wide_bands);
  for (std::size_t i = 0; i < 3; ++i)
    wide_->add(start - rise_ - wide_->length() - i * hop, 1.F / 3, ringing + narrow_bands);
  for (std::size_t i = 1; i < slices; ++i)
    std::copy_n(ringing + narrow_bands, wide_bands, ringing + narrow_bands + i * wide_bands);
  return features_;
}

HitAnalyser::Fingerprint HitAnalyser::fingerprint(std::span<const float> features) noexcept {
  Fingerprint bands{};
  for (std::size_t cell = narrow_bands; cell < cells; ++cell)
    bands[(cell - narrow_bands) % wide_bands] +=
        std::max(0.F, features[cell] - features[cells + cell]);
  const float floor = 1e-5F * std::reduce(bands.begin(), bands.end()) + 1e-30F;
  for (float& band : bands) band = 10 * std::log10(band + floor);
  const float mean = std::reduce(bands.begin(), bands.end()) / wide_bands;
  for (float& band : bands) band = (band - mean) / std::sqrt(float{wide_bands});
  return bands;
}

float HitAnalyser::height_of(std::size_t cell) {
  if (cell < narrow_bands) return static_cast<float>(cell + 1) / (narrow_bands + 1);
  return static_cast<float>((cell - narrow_bands) % wide_bands + 1) / (wide_bands + 1);
}

float HitAnalyser::time_of(std::size_t cell) {
  if (cell < narrow_bands) return 0.375F;
  const std::size_t slice = (cell - narrow_bands) / wide_bands;
  return static_cast<float>(slice) / slices;
}

double HitAnalyser::top_hz_of(std::size_t cell) {
  return hit_band_hz(height_of(cell) +
                     1.0 / ((cell < narrow_bands ? narrow_bands : wide_bands) + 1));
}

}  // namespace discern
