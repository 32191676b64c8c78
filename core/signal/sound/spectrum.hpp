#pragma once

#include <span>
#include <vector>

#include "core/base/real.hpp"
#include "core/signal/sound/fft.hpp"

namespace discern {

// Describes a short stretch of sound. Its bands are fixed in hertz, so the numbers mean the same at
// any sample rate.
class Spectrum {
 public:
  static constexpr std::size_t bands = 48;
  static constexpr std::size_t descriptors = 3;

  enum class Taper {
    symmetric,
    falling  // for a hit, whose attack is at the start
  };

  Spectrum(double sample_rate, std::size_t length, Taper taper);

  // Fills `features` with as many MFCCs, from the first, as leave room for brightness, noisiness
  // and decay. None depends on the level. Returns the RMS. Allocates nothing.
  double describe(std::span<const float> sound, std::span<Real> features);

 private:
  struct Band {
    std::size_t first_bin;
    std::vector<float> weights;
    double hertz;
  };

  std::vector<float> taper_;
  std::vector<Band> bands_;
  std::vector<double> cosines_;  // a row of `bands` for each coefficient
  RealFft fft_;
};

}  // namespace discern
