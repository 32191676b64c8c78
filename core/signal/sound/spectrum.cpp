#include "core/signal/sound/spectrum.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace discern {
namespace {

constexpr double lowest_hertz = 20;
constexpr double highest_hertz = 16'000;
// Where the scale turns from even to logarithmic. Speech uses 700 Hz; drums differ further down.
constexpr double knee_hertz = 150;
// Of the whole sound's energy. Quieter bands hold the room and the converter, not the sound.
constexpr double energy_floor = 1e-8;

double mel_of(double hertz) { return std::log1p(hertz / knee_hertz); }
double hertz_of(double mel) { return knee_hertz * std::expm1(mel); }

// Padded until even the narrowest band has a few bins.
std::size_t padded_size(double sample_rate, std::size_t length) {
  return std::bit_ceil(
      std::max({length, static_cast<std::size_t>(sample_rate / 25), std::size_t{64}}));
}

}  // namespace

Spectrum::Spectrum(double sample_rate, std::size_t length, Taper taper)
    : fft_(padded_size(sample_rate, length)) {
  constexpr double pi = std::numbers::pi;
  for (std::size_t i = 0; i < length; ++i) {
    const double along = (static_cast<double>(i) + 0.5) / static_cast<double>(length);
    // Even a falling taper needs a moment to rise, or its edge would add a click.
    const double rise = std::min(1.0, static_cast<double>(i) / (0.0003 * sample_rate));
    const double height = taper == Taper::symmetric
                              ? std::sin(pi * along)
                              : std::cos(pi / 2 * along) * std::sin(pi / 2 * rise);
    taper_.push_back(static_cast<float>(height * height));
  }

  const std::size_t size = fft_.input().size();
  const double step = (mel_of(highest_hertz) - mel_of(lowest_hertz)) / (bands + 1);
  const double bin_hertz = sample_rate / static_cast<double>(size);
  for (std::size_t b = 0; b < bands; ++b) {
    const double middle = mel_of(lowest_hertz) + static_cast<double>(b + 1) * step;
    Band band{static_cast<std::size_t>(std::ceil(hertz_of(middle - step) / bin_hertz)),
              {},
              hertz_of(middle)};
    for (std::size_t bin = band.first_bin; bin <= size / 2; ++bin) {
      const double weight =
          1 - std::abs(mel_of(static_cast<double>(bin) * bin_hertz) - middle) / step;
      if (weight < 0 && bin > band.first_bin) break;
      band.weights.push_back(static_cast<float>(std::max(0.0, weight)));
    }
    bands_.push_back(std::move(band));
  }
  for (std::size_t i = 0; i < bands * bands; ++i) {
    const std::size_t coefficient = 1 + i / bands;
    cosines_.push_back(
        std::cos(pi * static_cast<double>(coefficient * (2 * (i % bands) + 1)) / (2 * bands)) *
        std::sqrt(2.0 / bands));
  }
}

double Spectrum::describe(std::span<const float> sound, std::span<Real> features) {
  std::array<double, 2> halves{};
  for (std::size_t i = 0; i < taper_.size(); ++i) {
    fft_.input()[i] = taper_[i] * sound[i];
    halves[2 * i < taper_.size() ? 0 : 1] += double{sound[i]} * sound[i];
  }
  const std::span<const float> powers = fft_.power();
  std::array<double, bands> energies{};
  for (std::size_t b = 0; b < bands; ++b) {
    for (std::size_t i = 0; i < bands_[b].weights.size(); ++i) {
      energies[b] += double{bands_[b].weights[i]} * powers[bands_[b].first_bin + i];
    }
  }
  const double total = std::accumulate(energies.begin(), energies.end(), 1e-60);

  std::array<double, bands> logarithms{};
  double amplitude = 0;
  double octaves = 0;
  for (std::size_t b = 0; b < bands; ++b) {
    const double share = energies[b] / total + energy_floor;
    logarithms[b] = std::log(share);
    amplitude += std::sqrt(share);
    octaves += std::sqrt(share) * std::log2(bands_[b].hertz / 1000);
  }
  const std::size_t coefficients = features.size() - descriptors;
  for (std::size_t c = 0; c < coefficients; ++c) {
    features[c] = static_cast<Real>(
        std::inner_product(logarithms.begin(), logarithms.end(), &cosines_[c * bands], 0.0));
  }
  const double geometric_mean =
      std::exp(std::accumulate(logarithms.begin(), logarithms.end(), 0.0) / (2 * bands));
  const double energy = halves[0] + halves[1];
  const double least = 1e-4 * energy + 1e-60;
  features[coefficients] = static_cast<Real>(octaves / amplitude);
  features[coefficients + 1] = static_cast<Real>(geometric_mean * bands / amplitude);
  features[coefficients + 2] =
      static_cast<Real>(10 * std::log10((halves[0] + least) / (halves[1] + least)));
  return std::sqrt(energy / static_cast<double>(taper_.size()));
}

}  // namespace discern
