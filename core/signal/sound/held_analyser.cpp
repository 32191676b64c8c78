#include "core/signal/sound/held_analyser.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace discern {
namespace {

constexpr double held_lowest_hertz = 50;
constexpr double held_highest_hertz = 12'000;
constexpr double held_knee_hertz = 500;
constexpr double lowest_pitch_hertz = 70;
constexpr double highest_pitch_hertz = 2100;
constexpr double pitch_evidence_hertz = 5000;
constexpr double pitches_per_octave = 60;
// Of the whole sound's energy. Anything quieter is the room, which differs from night to night.
constexpr float held_energy_floor = 1e-4F;
// Partials vary from note to note more than the outline does.
constexpr float partial_weight = 0.5F;

double held_scale_of(double hertz) { return std::log1p(hertz / held_knee_hertz); }

}  // namespace

HeldAnalyser::HeldAnalyser(double rate)
    : taper_(static_cast<std::size_t>(window_ms * rate / 1000)),
      fft_(std::max<std::size_t>(64, std::bit_ceil(taper_.size()))),
      bin_hertz_(static_cast<float>(rate / static_cast<double>(fft_.input().size()))),
      first_bin_(static_cast<std::size_t>(std::ceil(held_lowest_hertz / bin_hertz_))) {
  constexpr double pi = std::numbers::pi;
  for (std::size_t i = 0; i < length(); ++i) {
    const double height =
        std::sin(pi * (static_cast<double>(i) + 0.5) / static_cast<double>(length()));
    taper_[i] = static_cast<float>(height * height);
  }
  const double lowest = held_scale_of(held_lowest_hertz);
  const double step = (held_scale_of(held_highest_hertz) - lowest) / (bands - 1);
  for (std::size_t bin = first_bin_; bin < fft_.input().size() / 2; ++bin) {
    const auto place =
        static_cast<float>((held_scale_of(static_cast<double>(bin) * bin_hertz_) - lowest) / step);
    if (place >= bands - 1) break;
    places_.push_back(place);
  }
  for (std::size_t c = 1; c <= HeldFrame::cepstra; ++c) {
    for (std::size_t b = 0; b < bands; ++b) {
      cosines_.push_back(
          static_cast<float>(std::cos(pi * static_cast<double>(c * (2 * b + 1)) / (2 * bands)) *
                             std::sqrt(2.0 / bands)));
    }
  }
  const double octaves = std::log2(highest_pitch_hertz / lowest_pitch_hertz);
  for (int i = 0; i < octaves * pitches_per_octave; ++i) {
    pitches_.push_back(
        static_cast<float>(lowest_pitch_hertz * std::exp2(i / pitches_per_octave) / bin_hertz_));
  }
  loudness_.resize(std::min(first_bin_ + places_.size(),
                            static_cast<std::size_t>(pitch_evidence_hertz / bin_hertz_)));
}

HeldFrame HeldAnalyser::describe(std::span<const float> sound) noexcept {
  const auto count = static_cast<float>(length());
  const float offset = std::reduce(sound.begin(), sound.end()) / count;
  const std::span<float> input = fft_.input();
  for (std::size_t i = 0; i < length(); ++i) input[i] = (sound[i] - offset) * taper_[i];
  std::ranges::fill(input.subspan(length()), 0.0F);
  const std::span<const float> power = fft_.power().first(first_bin_ + places_.size());
  const std::span<const float> heard = power.subspan(first_bin_);
  const float total = std::reduce(heard.begin(), heard.end(), 1e-20F);

  HeldFrame frame{};
  // By Parseval's theorem: these are half the bins, and the taper keeps 3/8 of the energy.
  const float mean_square = total * 2 / static_cast<float>(input.size()) / (count * 3 / 8);
  frame.level_db = std::max(0.0F, 100 + 10 * std::log10(mean_square));
  add_outline(heard, total, frame);
  add_partials(power, total, frame);
  return frame;
}

void HeldAnalyser::add_outline(std::span<const float> power, float total,
                               HeldFrame& frame) const noexcept {
  std::array<float, bands> energies{};
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const auto band = static_cast<std::uint32_t>(places_[i]);
    const float upper = (places_[i] - static_cast<float>(band)) * power[i];
    energies[band] += power[i] - upper;
    energies[band + 1] += upper;
  }
  for (float& energy : energies) energy = std::log(energy / total + held_energy_floor);
  for (std::size_t c = 0; c < HeldFrame::cepstra; ++c) {
    frame.features[c] =
        std::transform_reduce(energies.begin(), energies.end(), &cosines_[c * bands], 0.0F);
  }
}

void HeldAnalyser::add_partials(std::span<const float> power, float total,
                                HeldFrame& frame) noexcept {
  for (std::size_t i = 0; i < loudness_.size(); ++i) loudness_[i] = std::sqrt(std::sqrt(power[i]));
  const Pitch pitch = find_pitch();
  const auto bin_at = [&](float harmonic) {
    return power.begin() +
           std::min(std::ssize(power), static_cast<std::ptrdiff_t>(harmonic * pitch.bins + 1));
  };
  for (std::size_t p = 0; p < HeldFrame::partials; ++p) {
    const auto harmonic = static_cast<float>(p + 1);
    const float energy = std::reduce(bin_at(harmonic - 0.5F), bin_at(harmonic + 0.5F));
    // Noise has no partials, so whatever pitch was guessed for it must not count.
    frame.features[HeldFrame::cepstra + p] =
        partial_weight * pitch.clarity * std::log1p(energy / total / held_energy_floor);
  }
  frame.features.back() = 10 * pitch.clarity;
}

// The pitch whose harmonics stand highest above the gaps between them. Lower harmonics count for
// more, so that half the true pitch scores less.
HeldAnalyser::Pitch HeldAnalyser::find_pitch() const noexcept {
  constexpr std::array weights{1.0F, 0.71F, 0.58F, 0.5F, 0.45F, 0.41F, 0.38F, 0.35F};
  const auto loudness_at = [this](float place) {
    const auto bin = static_cast<std::uint32_t>(place);
    return loudness_[bin] +
           (place - static_cast<float>(bin)) * (loudness_[bin + 1] - loudness_[bin]);
  };
  Pitch best{pitches_.front(), 0};
  float best_contrast = 0;
  for (const float pitch : pitches_) {
    float peaks = 0;
    float gaps = 0;
    float place = pitch;
    for (const float weight : weights) {
      if (place + pitch / 2 + 2 >= static_cast<float>(loudness_.size())) break;
      peaks += weight * loudness_at(place);
      gaps += weight * (loudness_at(place - pitch / 2) + loudness_at(place + pitch / 2)) / 2;
      place += pitch;
    }
    if (peaks - gaps <= best_contrast) continue;
    best_contrast = peaks - gaps;
    // The best of so many pitches has a contrast of about 0.4 in noise too.
    best = {pitch, std::clamp((best_contrast / peaks - 0.4F) / 0.2F, 0.0F, 1.0F)};
  }
  return best;
}

}  // namespace discern
