// The pieces that several kernels are made of.
#pragma once

#include "core/simd/tuned/vector.hpp"
// Highway's mathematics needs its core to come first.
#include <hwy/contrib/math/math-inl.h>

#include <cmath>

namespace discern::simd::DISCERN_ISA {

HWY_INLINE float sum_of(Vec vector) { return hn::GetLane(hn::SumOfLanes(floats, vector)); }

// sums += factors[0] * row 0 + factors[1] * row 1 + …, for rows that are `stride` floats apart.
// Several sums in flight hide the latency of a multiply-add, so narrow rows go several at a time.
template <std::size_t Vectors>
HWY_INLINE void add_rows(const float* row, std::size_t stride, const float* factors,
                         std::size_t count, Vec (&sums)[Vectors]) {
  const auto add_row = [&](Vec(&into)[Vectors], float factor) DISCERN_INLINED {
    for (std::size_t v = 0; v < Vectors; ++v) {
      into[v] = hn::MulAdd(splat(factor), load(row + v * lanes), into[v]);
    }
    row += stride;
  };
  std::size_t done = 0;
  if (constexpr std::size_t ways = Vectors > 4 ? 1 : (Vectors > 2 ? 2 : 4);
      ways > 1 && count >= 8) {
    Vec partial[ways][Vectors];
    for (auto& way : partial) {
      for (Vec& sum : way) sum = hn::Zero(floats);
    }
    for (; done + ways <= count; done += ways) {
      for (std::size_t way = 0; way < ways; ++way) add_row(partial[way], factors[done + way]);
    }
    for (std::size_t apart = ways / 2; apart > 0; apart /= 2) {
      for (std::size_t i = 0; i < apart * Vectors; ++i) {
        Vec& sum = partial[i / Vectors][i % Vectors];
        sum = hn::Add(sum, partial[apart + i / Vectors][i % Vectors]);
      }
    }
    for (; done < count; ++done) add_row(sums, factors[done]);
    for (std::size_t v = 0; v < Vectors; ++v) sums[v] = hn::Add(sums[v], partial[0][v]);
    return;
  }
  for (; done < count; ++done) add_row(sums, factors[done]);
}

// Calls visit(i, vector) along an array. Lanes past its end hold `filler`.
template <class Visit>
HWY_INLINE void for_vectors(const float* values, std::size_t count, float filler, Visit visit) {
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) visit(i, load(values + i));
  if (i < count) {
    visit(i, hn::IfThenElse(hn::FirstN(floats, count - i), load(values + i), splat(filler)));
  }
}

// A function that goes along an array with any such visitor. Lanes past the end count for nothing.
HWY_INLINE auto along(const float* values, std::size_t count) {
  return [=](auto visit) DISCERN_INLINED { for_vectors(values, count, -HUGE_VALF, visit); };
}

// In every lane, and at least `absent`.
template <class Each>
HWY_INLINE Vec largest(Each each) {
  Vec most = splat(absent);
  each([&](std::size_t, Vec v) DISCERN_INLINED { most = hn::Max(most, v); });
  return hn::MaxOfLanes(floats, most);
}

// Where the largest value, `most`, lies.
template <class Each>
HWY_INLINE Best find(Each each, Vec most) {
  std::uint32_t index = 0;
  std::size_t matches = 0;
  each([&](std::size_t i, Vec v) DISCERN_INLINED {
    const std::uint32_t bits = bits_of(hn::Eq(v, most));
    // Written without a branch: where the winner lies cannot be predicted.
    const std::uint32_t is_first = static_cast<std::uint32_t>((matches == 0) & (bits != 0));
    index += is_first * (static_cast<std::uint32_t>(i) + lowest_bit(bits | 1U << granule));
    matches += hwy::PopCount(bits);
  });
  return {index, matches == 1};
}

// e to a power of at most 0, to six digits, in half the time of Highway's full precision. It is
// exactly 0 well before denormal numbers, which are slow where the host does not flush them.
HWY_INLINE Vec exp_or_zero(Vec exponent) {
  const hn::RebindToSigned<Floats> integers;
  const Vec floor = splat(-60);
  const Vec twos = hn::Mul(hn::Max(exponent, floor), splat(1.44269504F));
  // Adding this leaves the nearest whole number, plus the exponent's bias, in the lowest bits.
  const Vec rounder = splat(12582912.0F + 127);
  const Vec rounded = hn::Add(twos, rounder);
  const Vec f = hn::Sub(twos, hn::Sub(rounded, rounder));
  const Vec square = hn::Mul(f, f);
  const Vec high = hn::MulAdd(hn::MulAdd(splat(1.32647e-3F), f, splat(9.67151e-3F)), square,
                              hn::MulAdd(splat(5.550734e-2F), f, splat(0.24022242F)));
  const Vec fraction = hn::MulAdd(high, square, hn::MulAdd(splat(0.69314698F), f, splat(1)));
  const Vec whole = hn::BitCast(floats, hn::ShiftLeft<23>(hn::BitCast(integers, rounded)));
  return hn::IfThenZeroElse(hn::Lt(exponent, floor), hn::Mul(fraction, whole));
}

// 0 counts as a very small number.
HWY_INLINE Vec log_of(Vec values) { return hn::Log(floats, hn::Max(values, splat(1e-30F))); }

}  // namespace discern::simd::DISCERN_ISA
