#include "core/model/knn_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace discern {

KnnModel::KnnModel(Transform transform, Neighbours neighbours, std::size_t k,
                   std::vector<float> class_weights)
    : transform_(std::move(transform)),
      neighbours_(std::move(neighbours)),
      k_(std::min(k, neighbours_.size())),
      class_weights_(std::move(class_weights)) {}

Verdict KnnModel::decide(const Query& query) const noexcept {
  transform_.apply(query.x, query.scratch);
  std::array<simd::Neighbour, most_neighbours> nearest;  // NOLINT(*-member-init): filled below
  simd::Search search{query.scratch, k_, nearest.data(), 0, {}, 0};
  neighbours_.find(search);

  const std::size_t classes = class_weights_.size();
  float* votes = query.evidence;
  const std::size_t cost =
      std::min(search.leaves_visited * simd::points_per_leaf, neighbours_.size());
  if (search.found == 0) return overflowed(query, classes);

  // Votes are relative to the nearest's, which keeps them finite at distance 0.
  const float unit = nearest[0].distance + 1e-37F;
  const auto closeness = [unit](float distance) { return unit / (distance + 1e-37F); };
  std::fill_n(votes, classes, 0.0F);
  float weakest = HUGE_VALF;
  for (const simd::Neighbour& voter : std::span(nearest).first(search.found)) {
    const float vote = class_weights_[voter.class_index] * closeness(voter.distance);
    votes[voter.class_index] += vote;
    weakest = std::min(weakest, class_weights_[voter.class_index]);
  }

  // The nearest rival gets a say too, though never more than a voter's, so that the confidence
  // means something at k = 1. Other classes count as twice as far again.
  const float rival_distance =
      std::min(search.rival.distance, 16 * nearest[search.found - 1].distance + 1e-30F);
  const float rival_vote = std::max(weakest * closeness(rival_distance), 1e-6F * weakest);
  const bool rival_is_unheard =
      search.rival.class_index >= 0 && votes[search.rival.class_index] == 0;
  const simd::Best best = simd::kernels().best(votes, classes);
  const float lead = votes[best.index];
  if (rival_is_unheard) votes[search.rival.class_index] = std::min(rival_vote, lead);
  const float others = std::min(rival_vote, lead) / 4;
  std::size_t tied = 0;
  for (std::size_t c = 0; c < classes; ++c) {
    tied += static_cast<std::size_t>(votes[c] * simd::tie_ratio >= lead);
    votes[c] = std::max(votes[c], others);
  }
  simd::kernels().logarithm(votes, classes);
  return {best.index, tied == 1, cost};
}

}  // namespace discern
