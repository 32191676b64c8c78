#pragma once

#include <cstddef>
#include <vector>

#include "core/signal/sound/fft.hpp"

namespace discern {

// The power of a tapered frame in overlapping triangular bands from 20 Hz to 16 kHz, which reads
// the same at any rate. Only the constructor allocates.
class BandPowers {
 public:
  // In samples. A taper rises and falls as a raised cosine, and is flat between.
  struct Taper {
    std::size_t length;
    std::size_t rise;
    std::size_t fall;
  };

  // The frequency at a height from 0 to 1. Band i of n peaks at (i + 1) / (n + 1).
  static double hz_at(double height);

  BandPowers(double rate, const Taper& taper, std::size_t count);

  [[nodiscard]] std::size_t length() const { return taper_.size(); }
  // Adds `share` of each band's power to `sums`.
  void add(const float* frame, float share, float* sums) noexcept;

 private:
  struct Band {
    std::size_t first_bin = 0;
    std::vector<float> weights;
  };

  [[nodiscard]] Band triangle(double low, double peak, double high);

  std::vector<float> taper_;
  RealFft fft_;
  std::vector<Band> bands_;
};

}  // namespace discern
