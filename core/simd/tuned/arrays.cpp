#include "core/simd/tuned/vector.hpp"
// Highway's mathematics needs its core to come first.
#include <hwy/contrib/math/math-inl.h>

#include <cmath>

namespace discern::simd::DISCERN_ISA {
namespace {

// Evaluates `Vectors` vectors of planes. Eight sums in flight hide the latency of a multiply-add,
// so a narrow strip takes several features at a time.
template <std::size_t Vectors>
HWY_INLINE void plane_strip(const float* strip, std::size_t stride, std::size_t width,
                            const float* x, float* out) {
  constexpr std::size_t ways = Vectors > 4 ? 1 : (Vectors > 2 ? 2 : 4);
  Vec sums[ways][Vectors];
  for (std::size_t way = 0; way < ways; ++way) {
    for (std::size_t v = 0; v < Vectors; ++v) {
      sums[way][v] = way == 0 ? load(strip + v * lanes) : hn::Zero(floats);
    }
  }
  const auto add_feature = [&](Vec* into, float value) {
    strip += stride;
    for (std::size_t v = 0; v < Vectors; ++v) {
      into[v] = hn::MulAdd(splat(value), load(strip + v * lanes), into[v]);
    }
  };
  std::size_t feature = 0;
  for (; feature + ways <= width; feature += ways) {
    for (std::size_t way = 0; way < ways; ++way) add_feature(sums[way], x[feature + way]);
  }
  for (; feature < width; ++feature) add_feature(sums[0], x[feature]);
  for (std::size_t v = 0; v < Vectors; ++v) {
    for (std::size_t way = 1; way < ways; ++way) sums[0][v] = hn::Add(sums[0][v], sums[way][v]);
    store(sums[0][v], out + v * lanes);
  }
}

template <std::size_t Planes>
HWY_INLINE void plane_block(const float* block, std::size_t width, const float* x, float* out) {
  constexpr std::size_t vectors = Planes / lanes;
  constexpr std::size_t per_strip = vectors <= 8 ? vectors : (vectors % 8 == 0 ? 8 : 4);
  for (std::size_t first = 0; first < Planes; first += per_strip * lanes) {
    plane_strip<per_strip>(block + first, Planes, width, x, out + first);
  }
}

void plane_blocks(const float* blocks, std::size_t count, std::size_t width, const float* x,
                  float* out) {
  std::size_t left = round_up(count);
  for (; left >= planes_per_block; left -= planes_per_block) {
    plane_block<planes_per_block>(blocks, width, x, out);
    blocks += planes_per_block * (width + 1);
    out += planes_per_block;
  }
  if (left == 48) plane_block<48>(blocks, width, x, out);
  if (left == 32) plane_block<32>(blocks, width, x, out);
  if (left == 16) plane_block<16>(blocks, width, x, out);
}

HWY_INLINE float sum_of(Vec vector) { return hn::GetLane(hn::SumOfLanes(floats, vector)); }

float dot(const float* a, const float* b, std::size_t count) {
  Vec sums[4] = {hn::Zero(floats), hn::Zero(floats), hn::Zero(floats), hn::Zero(floats)};
  std::size_t i = 0;
  for (; i + 4 * lanes <= count; i += 4 * lanes) {
    for (std::size_t v = 0; v < 4; ++v) {
      sums[v] = hn::MulAdd(load(a + i + v * lanes), load(b + i + v * lanes), sums[v]);
    }
  }
  Vec sum = hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
  for (; i + lanes <= count; i += lanes) sum = hn::MulAdd(load(a + i), load(b + i), sum);
  float total = sum_of(sum);
  for (std::size_t tail = 0; tail < count % lanes; ++tail) total += a[i + tail] * b[i + tail];
  return total;
}

// `Stride` is 0 where it is not known until run time.
template <std::size_t Stride>
HWY_INLINE void walk_with(const PlaneTree& tree, const float* HWY_RESTRICT x, Walk& result) {
  const std::size_t stride = Stride == 0 ? tree.stride : Stride;
  std::size_t node = result.end;
  std::size_t steps = 0;
  float closest = HUGE_VALF;
  for (; node < tree.nodes; ++steps) {
    const float* own = tree.weights + node * stride;
    const Fork& fork = tree.forks[node];
    Vec sum = hn::Mul(load(own), load(x));
    for (std::size_t i = lanes; i < Stride; i += lanes)
      sum = hn::MulAdd(load(own + i), load(x + i), sum);
    const float value = Stride == 0 ? dot(own, x, stride) : sum_of(sum);
    // A true branch lets the processor start on its guess before the sum is done. Even when half of
    // the guesses are wrong, that beats waiting.
    if (value < fork.threshold) {
      asm volatile("");  // keeps the compiler from making it a conditional move
      node = fork.negative;
    } else {
      node = fork.positive;
    }
    const float distance = fabsf(value - fork.threshold);
    closest = distance < closest ? distance : closest;
  }
  result = {node, steps, closest};
}

void walk(const PlaneTree& tree, const float* x, Walk& result) {
  if (tree.stride == granule) {
    walk_with<granule>(tree, x, result);
  } else {
    walk_with<0>(tree, x, result);
  }
}

void set_scaled(float* out, const float* values, float factor, std::size_t count) {
  for (std::size_t i = 0; i < count; i += lanes)
    store(hn::Mul(splat(factor), load(values + i)), out + i);
}

void add_scaled(float* sum, const float* values, float factor, std::size_t count) {
  for (std::size_t i = 0; i < count; i += lanes) {
    store(hn::MulAdd(splat(factor), load(values + i), load(sum + i)), sum + i);
  }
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

// In every lane.
HWY_INLINE Vec largest(const float* values, std::size_t count) {
  Vec most = splat(absent);
  for_vectors(values, count, absent, [&](std::size_t, Vec v) { most = hn::Max(most, v); });
  return hn::MaxOfLanes(floats, most);
}

Best best(const float* values, std::size_t count) {
  const Vec most = largest(values, count);
  std::uint32_t index = 0;
  std::size_t matches = 0;
  for_vectors(values, count, 2 * absent, [&](std::size_t i, Vec v) {
    const std::uint32_t bits = bits_of(hn::Eq(v, most));
    // Written without a branch: where the winner lies cannot be predicted.
    const std::uint32_t is_first = static_cast<std::uint32_t>((matches == 0) & (bits != 0));
    index += is_first * (static_cast<std::uint32_t>(i) + lowest_bit(bits | 1U << granule));
    matches += hwy::PopCount(bits);
  });
  return {index, matches == 1};
}

void group_max(const float* values, const std::uint32_t* starts, std::size_t groups, float* out) {
  for (std::size_t g = 0; g < groups; ++g) {
    out[g] = hn::GetLane(largest(values + starts[g], starts[g + 1] - starts[g]));
  }
}

void group_sum(const float* values, const std::uint32_t* starts, std::size_t groups, float* out) {
  for (std::size_t g = 0; g < groups; ++g) {
    Vec sum = hn::Zero(floats);
    for_vectors(values + starts[g], starts[g + 1] - starts[g], 0,
                [&](std::size_t, Vec v) { sum = hn::Add(sum, v); });
    out[g] = sum_of(sum);
  }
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

float odds_sum(const float* values, std::size_t count, float largest_value, float sharpness) {
  Vec sum = hn::Zero(floats);
  for_vectors(values, count, -HUGE_VALF, [&](std::size_t, Vec v) {
    sum = hn::Add(sum, exp_or_zero(hn::Mul(hn::Sub(v, splat(largest_value)), splat(sharpness))));
  });
  return sum_of(sum);
}

float softmax(const float* values, std::size_t count, float sharpness, float* out) {
  const Vec most = largest(values, count);
  Vec sum = hn::Zero(floats);
  for_vectors(values, count, -HUGE_VALF, [&](std::size_t i, Vec v) {
    const Vec term = exp_or_zero(hn::Mul(hn::Sub(v, most), splat(sharpness)));
    sum = hn::Add(sum, term);
    store(term, out + i);
  });
  sum = hn::SumOfLanes(floats, sum);
  const Vec share = hn::Div(splat(1), sum);
  for (std::size_t i = 0; i < count; i += lanes) store(hn::Mul(load(out + i), share), out + i);
  return hn::GetLane(most) * sharpness + logf(hn::GetLane(sum));
}

void fade(float* values, std::size_t count, float shift) {
  for_vectors(values, count, absent, [&](std::size_t i, Vec v) {
    store(exp_or_zero(hn::Min(hn::Add(v, splat(shift)), hn::Zero(floats))), values + i);
  });
}

void logarithm(float* values, std::size_t count) {
  for_vectors(values, count, 1, [&](std::size_t i, Vec v) {
    store(hn::Log(floats, hn::Max(v, splat(1e-30F))), values + i);
  });
}

std::size_t above(const float* values, std::size_t count, float threshold, std::uint32_t* indices) {
  std::size_t found = 0;
  // Few values pass, so one test for 32 of them saves most of the mispredicted branches.
  for (std::size_t first = 0; first < count; first += 32) {
    std::uint32_t bits = 0;
    for_vectors(values + first, count - first < 32 ? count - first : 32, -HUGE_VALF,
                [&](std::size_t i, Vec v) { bits |= bits_of(hn::Gt(v, splat(threshold))) << i; });
    for (; bits != 0; bits &= bits - 1) {
      indices[found++] = static_cast<std::uint32_t>(first) + lowest_bit(bits);
    }
  }
  return found;
}

}  // namespace

extern const ArrayKernels array_kernels{plane_blocks, dot,       walk,      set_scaled, add_scaled,
                                        best,         group_max, group_sum, odds_sum,   softmax,
                                        fade,         logarithm, above};

}  // namespace discern::simd::DISCERN_ISA
