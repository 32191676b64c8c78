#include "core/signal/sound/band_meter.hpp"

#include <cmath>
#include <numbers>

#include "core/simd/kernels.hpp"

namespace discern {
namespace {

constexpr double lowest_meter_hertz = 40;
constexpr double highest_meter_hertz = 18'000;
// The bands are evenly spaced well below this, and logarithmically above it.
constexpr double meter_knee_hertz = 250;
// A filter's width, in steps between bands. A wider one is quicker.
constexpr double meter_overlap = 1.6;

}  // namespace

BandMeter::BandMeter(double rate) {
  constexpr double pi = std::numbers::pi;
  const double lowest = lowest_meter_hertz + meter_knee_hertz;
  const double step =
      std::pow((highest_meter_hertz + meter_knee_hertz) / lowest, 1.0 / (bands - 1));
  for (std::size_t band = 0; band < bands; ++band) {
    const double from_knee = lowest * std::pow(step, band);
    const double angle = 2 * pi * (from_knee - meter_knee_hertz) / rate;
    if (angle >= pi) break;
    const double width = meter_overlap * (step - 1) * from_knee;
    const double radius = std::exp(-pi * width / rate);
    bank_.pole.real[band] = static_cast<float>(radius * std::cos(angle));
    bank_.pole.imaginary[band] = static_cast<float>(radius * std::sin(angle));
    widths_[band] = static_cast<float>(width);
    // Undoes the gain of both poles, and of taking differences, at the band's centre.
    const double gain = (1 - radius) * (1 - radius) / std::sin(angle / 2);
    gains_[band] = static_cast<float>(gain * gain);
  }
}

BandMeter::Bands BandMeter::measure(std::span<const float> changes) noexcept {
  Bands powers;
  simd::kernels().filter(bank_, changes.data(), changes.size(), powers.data());
  const float share = 1 / static_cast<float>(changes.size());
  for (std::size_t band = 0; band < bands; ++band) powers[band] *= share * gains_[band];
  return powers;
}

}  // namespace discern
