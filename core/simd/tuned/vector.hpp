// The vector type of the instruction set that this folder is being compiled for.
#pragma once

#include <hwy/highway.h>

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

// For lambdas. One that is called for real would keep its vectors in memory.
#define DISCERN_INLINED __attribute__((always_inline))

namespace discern::simd::DISCERN_ISA {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, granule>;
using Vec = hn::Vec<Floats>;
inline constexpr Floats floats;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);

HWY_INLINE Vec load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE Vec splat(float value) { return hn::Set(floats, value); }
HWY_INLINE void store(Vec vector, float* to) { hn::StoreU(vector, floats, to); }

// One bit for each lane that is true.
HWY_INLINE std::uint32_t bits_of(hn::Mask<Floats> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(floats, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<std::uint32_t>(bits);
}

HWY_INLINE std::uint32_t lowest_bit(std::uint32_t bits) {
  return static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
}

}  // namespace discern::simd::DISCERN_ISA
