// The kernel of a bank of band-pass filters.
#pragma once

#include <cstddef>

namespace discern::simd {

// Each band is two complex one-pole filters in a row, with the same pole: a gammatone filter of the
// second order. Its output's squared size is the band's power, with no ripple to smooth away.
struct FilterBank {
  static constexpr std::size_t bands = 32;

  struct Complex {
    float real[bands];
    float imaginary[bands];
  };

  Complex pole;
  Complex first;  // the latest output of each filter
  Complex second;
};

struct FilterKernels {
  // Passes `count` samples through the bank. energies = the sum of each band's power.
  void (*filter)(FilterBank& bank, const float* samples, std::size_t count, float* energies);
};

}  // namespace discern::simd
