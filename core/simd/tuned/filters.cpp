#include "core/simd/tuned/vector.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

struct ComplexVec {
  Vec real;
  Vec imaginary;
};

HWY_INLINE ComplexVec load_complex(const FilterBank::Complex& from, std::size_t band) {
  return {load(from.real + band), load(from.imaginary + band)};
}

HWY_INLINE void store_complex(const ComplexVec& z, FilterBank::Complex& to, std::size_t band) {
  store(z.real, to.real + band);
  store(z.imaginary, to.imaginary + band);
}

// a * b + c
HWY_INLINE ComplexVec multiply_add(const ComplexVec& a, const ComplexVec& b, const ComplexVec& c) {
  return {hn::NegMulAdd(a.imaginary, b.imaginary, hn::MulAdd(a.real, b.real, c.real)),
          hn::MulAdd(a.imaginary, b.real, hn::MulAdd(a.real, b.imaginary, c.imaginary))};
}

void filter(FilterBank& bank, const float* samples, std::size_t count, float* energies) {
  // Each sample waits for the one before, so two vectors of bands go side by side.
  constexpr std::size_t ways = 2;
  static_assert(FilterBank::bands % (ways * lanes) == 0);
  for (std::size_t band = 0; band < FilterBank::bands; band += ways * lanes) {
    ComplexVec pole[ways];
    ComplexVec first[ways];
    ComplexVec second[ways];
    Vec energy[ways];
    for (std::size_t way = 0; way < ways; ++way) {
      pole[way] = load_complex(bank.pole, band + way * lanes);
      first[way] = load_complex(bank.first, band + way * lanes);
      second[way] = load_complex(bank.second, band + way * lanes);
      energy[way] = hn::Zero(floats);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const ComplexVec sample{splat(samples[i]), hn::Zero(floats)};
      for (std::size_t way = 0; way < ways; ++way) {
        first[way] = multiply_add(pole[way], first[way], sample);
        second[way] = multiply_add(pole[way], second[way], first[way]);
        energy[way] = hn::MulAdd(second[way].real, second[way].real, energy[way]);
        energy[way] = hn::MulAdd(second[way].imaginary, second[way].imaginary, energy[way]);
      }
    }
    for (std::size_t way = 0; way < ways; ++way) {
      store_complex(first[way], bank.first, band + way * lanes);
      store_complex(second[way], bank.second, band + way * lanes);
      store(energy[way], energies + band + way * lanes);
    }
  }
}

}  // namespace

extern const FilterKernels filter_kernels{filter};

}  // namespace discern::simd::DISCERN_ISA
