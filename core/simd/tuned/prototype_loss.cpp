// What one example teaches the prototypes.
#include "core/simd/tuned/loops.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

// A prototype this far below the best has under a thousandth of its weight in the softmax. Nearly
// all do, and leaving them out makes the gradient cost less than the scores.
constexpr float negligible_gap = 7;

// The scores of a run that matter, and where they lie.
struct Contenders {
  std::uint32_t* indices;
  float* shares;
  std::size_t count = 0;
  float most = 0;

  HWY_INLINE void gather(const float* scores, std::uint32_t first, std::uint32_t end) {
    most = hn::GetLane(largest(along(scores + first, end - first)));
    const Vec threshold = splat(most - negligible_gap);
    // One test for 64 scores saves most of the mispredicted branches.
    for (; first < end; first += 64) {
      std::uint64_t bits = 0;
      along(scores + first, end - first < 64 ? end - first : 64)(
          [&](std::size_t i, Vec v)
              DISCERN_INLINED { bits |= std::uint64_t{bits_of(hn::Gt(v, threshold))} << i; });
      for (; bits != 0; bits &= bits - 1, ++count) {
        indices[count] =
            first + static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits));
        shares[count] = scores[indices[count]];
      }
    }
  }

  // Turns the scores into their softmax, times `sign`. Returns the sum of the exponentials over
  // that of the largest.
  [[nodiscard]] HWY_INLINE float share_out(float sign) const {
    Vec sums = hn::Zero(floats);
    along(shares, count)([&](std::size_t i, Vec v) DISCERN_INLINED {
      const Vec term = exp_or_zero(hn::Sub(v, splat(most)));
      sums = hn::Add(sums, term);
      store(term, shares + i);
    });
    const float sum = sum_of(sums);
    for (std::size_t i = 0; i < count; i += lanes)
      store(hn::Mul(load(shares + i), splat(sign / sum)), shares + i);
    return sum;
  }
};

HWY_INLINE void add_gradient(const Contenders& part, const PrototypeExample& example,
                             const PrototypeFit& fit) {
  constexpr std::size_t vectors = granule / lanes;
  for (std::size_t j = 0; j < part.count; ++j) fit.slopes[part.indices[j]] += part.shares[j];
  const std::size_t stride = fit.stride;
  for (std::size_t f = 0; f < stride; f += granule) {
    float* const pulls = fit.pulls + f;
    const float* const points = fit.points + f;
    Vec point[vectors];
    Vec push[vectors];
    for (std::size_t v = 0; v < vectors; ++v) {
      point[v] = load(example.point + f + v * lanes);
      push[v] = load(example.push + f + v * lanes);
    }
    for (std::size_t j = 0; j < part.count; ++j) {
      const Vec slope = splat(part.shares[j]);
      for (std::size_t v = 0, at = part.indices[j] * stride; v < vectors; ++v, at += lanes) {
        push[v] = hn::MulAdd(slope, load(points + at), push[v]);
        store(hn::MulAdd(slope, point[v], load(pulls + at)), pulls + at);
      }
    }
    for (std::size_t v = 0; v < vectors; ++v) store(push[v], example.push + f + v * lanes);
  }
}

}  // namespace

float prototype_loss(const PrototypeExample& example, const PrototypeFit& fit) {
  Contenders all{fit.indices, fit.shares};
  all.gather(example.scores, 0, static_cast<std::uint32_t>(fit.count));
  // Most examples soon have no rival near, and nothing to teach.
  if (all.count == 0 ||
      (all.indices[0] >= example.own_first && all.indices[all.count - 1] < example.own_end))
    return 0;
  Contenders own{fit.indices + round_up(all.count), fit.shares + round_up(all.count)};
  own.gather(example.scores, example.own_first, example.own_end);
  const float odds = all.share_out(1) / own.share_out(-1);
  add_gradient(all, example, fit);
  add_gradient(own, example, fit);
  return all.most - own.most + logf(odds);
}

}  // namespace discern::simd::DISCERN_ISA
