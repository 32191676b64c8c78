#include "core/methods/pairwise/pairwise_model.hpp"

#include <algorithm>
#include <utility>

namespace discern {

PairwiseModel::PairwiseModel(Spec spec)
    : spec_(std::move(spec)), rows_(spec_.planes), bank_(spec_.planes) {}

std::size_t PairwiseModel::function_count() const {
  return std::count(spec_.is_set.begin(), spec_.is_set.end(), 1);
}

std::size_t PairwiseModel::scratch_size() const {
  return simd::room_for(bank_.size()) + simd::room_for(spec_.classes);
}

// A class's evidence is minus the margin by which the winner beats it.
Decision PairwiseModel::decide(const Query& query) const noexcept {
  const auto classes = static_cast<std::uint32_t>(spec_.classes);
  float* evidence = query.evidence;
  // The knock-out: only the last one standing can beat all the others.
  std::uint32_t winner = 0;
  std::uint32_t beaten = 0;
  for (std::uint32_t challenger = 1; challenger < classes; ++challenger) {
    const float margin = rows_.evaluate(pair_index(winner, challenger), query.x);
    evidence[challenger] = -margin;
    if (margin < 0) {
      evidence[winner] = margin;
      beaten = std::exchange(winner, challenger);
    }
  }
  // The check, against those that it has not met.
  std::size_t cost = classes - 1;
  for (std::uint32_t other = 0; other < winner; ++other) {
    if (other == beaten) continue;
    evidence[other] = rows_.evaluate(pair_index(other, winner), query.x);
    ++cost;
  }
  evidence[winner] = simd::absent;
  const bool decided = std::all_of(evidence, evidence + classes, [](float e) { return e < 0; });
  if (!decided && !query.strict) {
    winner = vote(query);
    cost += bank_.size();
  }
  for (std::uint32_t c = 0; c < classes; ++c) evidence[c] = std::min(evidence[c], 0.0F);
  evidence[winner] = 0;
  return {winner, decided, simd::kernels().confidence(query, classes, winner), cost};
}

// The most wins take it and, among equals, the mildest worst defeat.
std::uint32_t PairwiseModel::vote(const Query& query) const noexcept {
  float* margins = query.scratch;
  float* wins = margins + simd::room_for(bank_.size());
  bank_.evaluate(query.x, margins);
  for (std::size_t later = 0; later < spec_.classes; ++later) {
    const float* row = margins + pair_count(later);
    int own = 0;
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      wins[earlier] += row[earlier] > 0 ? 1.0F : 0.0F;
      own += row[earlier] < 0 ? 1 : 0;
    }
    wins[later] = static_cast<float>(own);
  }
  const auto against = [&](std::size_t own, std::size_t other) {
    if (own == other) return simd::absent;
    return own < other ? -margins[pair_index(own, other)] : margins[pair_index(other, own)];
  };
  std::uint32_t winner = simd::kernels().best(wins, spec_.classes).index;
  float mildest = -simd::absent;
  for (std::uint32_t c = winner; c < spec_.classes; ++c) {
    if (wins[c] < wins[winner]) continue;
    float worst = simd::absent;
    for (std::size_t other = 0; other < spec_.classes; ++other) {
      worst = std::max(worst, against(c, other));
    }
    if (worst < mildest) {
      mildest = worst;
      winner = c;
    }
  }
  for (std::size_t c = 0; c < spec_.classes; ++c) query.evidence[c] = against(winner, c);
  return winner;
}

std::vector<Plane> PairwiseModel::planes() const {
  std::vector<Plane> all;
  for (std::size_t earlier = 0; earlier < spec_.classes; ++earlier) {
    for (std::size_t later = earlier + 1; later < spec_.classes; ++later) {
      const std::size_t pair = pair_index(earlier, later);
      if (spec_.is_set[pair] != 0) all.push_back({earlier, later, spec_.planes.copy_row(pair)});
    }
  }
  return all;
}

}  // namespace discern
