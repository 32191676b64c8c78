// From an input to a decision. A small model's time is mostly calls and loops' set-up, so each of
// these does all of its steps in one piece.
#include "core/simd/tuned/loops.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

template <std::size_t Vectors>
HWY_INLINE void plane_strip(const float* strip, std::size_t stride, std::size_t width,
                            const float* x, Vec (&values)[Vectors]) {
  for (std::size_t v = 0; v < Vectors; ++v) values[v] = load(strip + v * lanes);
  add_rows(strip + stride, stride, x, width, values);
}

template <std::size_t Planes>
HWY_INLINE void plane_block(const float* block, std::size_t width, const float* x, float* out) {
  constexpr std::size_t vectors = Planes / lanes;
  constexpr std::size_t per_strip = vectors <= 8 ? vectors : (vectors % 8 == 0 ? 8 : 4);
  for (std::size_t first = 0; first < Planes; first += per_strip * lanes) {
    Vec values[per_strip];
    plane_strip(block + first, Planes, width, x, values);
    for (std::size_t v = 0; v < per_strip; ++v) store(values[v], out + first + v * lanes);
  }
}

void plane_blocks(const PlaneBlocks& planes, const float* x, float* out) {
  const float* blocks = planes.blocks;
  const std::size_t width = planes.width;
  std::size_t left = round_up(planes.count);
  for (; left >= planes_per_block; left -= planes_per_block) {
    plane_block<planes_per_block>(blocks, width, x, out);
    blocks += planes_per_block * (width + 1);
    out += planes_per_block;
  }
  if (left == 48) plane_block<48>(blocks, width, x, out);
  if (left == 32) plane_block<32>(blocks, width, x, out);
  if (left == 16) plane_block<16>(blocks, width, x, out);
}

// The largest share in the softmax of some evidence, whose largest value is `most`. each(visit)
// goes along it.
template <class Each>
HWY_INLINE float share_of(Each each, Vec most, float sharpness) {
  Vec odds = hn::Zero(floats);
  each([&](std::size_t, Vec v) DISCERN_INLINED {
    odds = hn::Add(odds, exp_or_zero(hn::Mul(hn::Sub(v, most), splat(sharpness))));
  });
  return fabsf(hn::GetLane(most)) < -absent ? 1 / sum_of(odds) : 0;
}

template <class Each>
HWY_INLINE Decision verdict_of(Each each, float sharpness, std::size_t cost) {
  const Vec most = largest(each);
  const float share = share_of(each, most, sharpness);
  const Best best = find(each, most);
  return {best.index, best.unique, share, cost};
}

float confidence(const Query& query, std::size_t classes, std::size_t winner) {
  return share_of(along(query.evidence, classes), splat(query.evidence[winner]), query.sharpness);
}

Decision judge(const Query& query, std::size_t classes, std::size_t cost) {
  return verdict_of(along(query.evidence, classes), query.sharpness, cost);
}

// For classes that fill `Vectors` vectors, or all but the end of the last. They stay in registers.
template <std::size_t Vectors>
HWY_NOINLINE Decision judge_few_planes(const PlaneBlocks& planes, const Query& query) {
  Vec values[Vectors];
  plane_strip(planes.blocks, round_up(Vectors * lanes), planes.width, query.x, values);
  const auto used = hn::FirstN(floats, planes.count - (Vectors - 1) * lanes);
  values[Vectors - 1] = hn::IfThenElse(used, values[Vectors - 1], splat(-HUGE_VALF));
  const auto each = [&](auto visit) DISCERN_INLINED {
    for (std::size_t v = 0; v < Vectors; ++v) visit(v * lanes, values[v]);
  };
  each([&](std::size_t i, Vec v) DISCERN_INLINED { store(v, query.evidence + i); });
  return verdict_of(each, query.sharpness, planes.count);
}

HWY_NOINLINE Decision judge_many_planes(const PlaneBlocks& planes, const Query& query) {
  plane_blocks(planes, query.x, query.evidence);
  return judge(query, planes.count, planes.count);
}

Decision judge_planes(const PlaneBlocks& planes, const Query& query) {
  if (planes.count <= lanes) return judge_few_planes<1>(planes, query);
  if (planes.count <= 2 * lanes) return judge_few_planes<2>(planes, query);
  if (planes.count <= 3 * lanes) return judge_few_planes<3>(planes, query);
  if (planes.count <= 4 * lanes) return judge_few_planes<4>(planes, query);
  return judge_many_planes(planes, query);
}

HWY_INLINE float lesser(float a, float b) { return a < b ? a : b; }

Decision count_votes(const Search& search, const float* class_weights, std::size_t classes,
                     const Query& query) {
  // Votes are relative to the nearest's, which keeps them finite at distance 0.
  const float unit = search.nearest[0].distance + 1e-37F;
  const auto closeness = [unit](float distance) { return unit / (distance + 1e-37F); };
  const auto is_class = [](std::size_t first, std::int32_t class_index) {
    const Vec numbers = hn::Iota(floats, 0);
    return hn::Eq(numbers,
                  splat(static_cast<float>(class_index - static_cast<std::int32_t>(first))));
  };
  float* votes = query.evidence;
  for (std::size_t i = 0; i < classes; i += lanes) store(hn::Zero(floats), votes + i);
  float weakest = HUGE_VALF;
  for (std::size_t n = 0; n < search.found; ++n) {
    const Neighbour& voter = search.nearest[n];
    const float weight = class_weights[voter.class_index];
    // A whole vector is changed, because loading one stalls on a single number just stored.
    const std::size_t first = static_cast<std::size_t>(voter.class_index) / lanes * lanes;
    const Vec vote =
        hn::IfThenElseZero(is_class(first, voter.class_index),
                           splat(n == 0 ? weight : weight * closeness(voter.distance)));
    store(hn::Add(load(votes + first), vote), votes + first);
    weakest = lesser(weakest, weight);
  }
  // One voter needs no count, which would hold up all that follows.
  const Vec lead = search.found == 1 ? splat(weakest) : largest(along(votes, classes));
  const std::uint32_t winner = search.found == 1
                                   ? static_cast<std::uint32_t>(search.nearest[0].class_index)
                                   : find(along(votes, classes), lead).index;
  // The nearest rival gets a say too, though never more than a voter's, so that the confidence
  // means something at k = 1. Other classes count as twice as far again.
  const float rival_distance =
      lesser(search.rival.distance, 16 * search.nearest[search.found - 1].distance + 1e-30F);
  const Vec rival_vote = hn::Min(
      hn::Mul(splat(weakest), hn::Max(splat(closeness(rival_distance)), splat(1e-6F))), lead);
  const Vec others = hn::Mul(rival_vote, splat(0.25F));
  std::size_t tied = 0;
  for_vectors(votes, classes, 0, [&](std::size_t i, Vec v) DISCERN_INLINED {
    const auto unheard =
        hn::And(is_class(i, search.rival.class_index), hn::Eq(v, hn::Zero(floats)));
    v = hn::IfThenElse(unheard, rival_vote, v);
    tied += hn::CountTrue(floats, hn::Ge(hn::Mul(v, splat(tie_ratio)), lead));
    store(log_of(hn::Div(hn::Max(v, others), lead)), votes + i);
  });
  return {winner, tied == 1, share_of(along(votes, classes), hn::Zero(floats), query.sharpness),
          search.points_seen};
}

}  // namespace

extern const DecisionKernels decision_kernels{plane_blocks, judge, judge_planes, confidence,
                                              count_votes};

}  // namespace discern::simd::DISCERN_ISA
