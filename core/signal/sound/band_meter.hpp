#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/simd/filters.hpp"

namespace discern {

// Measures a sound's power in bands that are fixed in hertz, with a bank of filters, which answers
// sooner than an FFT.
class BandMeter {
 public:
  static constexpr std::size_t bands = simd::FilterBank::bands;
  using Bands = std::array<float, bands>;

  explicit BandMeter(double rate);

  // In hertz. A band that lies beyond half the sample rate has no width, and no power.
  [[nodiscard]] const Bands& widths() const { return widths_; }

  void restart() noexcept { bank_.first = bank_.second = {}; }
  // Takes the differences between successive samples, in which a DC offset is gone. Returns each
  // band's mean power over them, where a sine of amplitude 1 has 1.
  Bands measure(std::span<const float> changes) noexcept;

 private:
  simd::FilterBank bank_{};
  Bands widths_{};
  Bands gains_{};
};

}  // namespace discern
