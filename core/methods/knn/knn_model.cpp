#include "core/methods/knn/knn_model.hpp"

#include <algorithm>
#include <array>

namespace discern {

KnnModel::KnnModel(Transform transform, Neighbours neighbours, std::size_t k,
                   std::vector<float> class_weights)
    : transform_(std::move(transform)),
      neighbours_(std::move(neighbours)),
      k_(std::min(k, neighbours_.size())),
      class_weights_(std::move(class_weights)) {}

Decision KnnModel::decide(const Query& query) const noexcept {
  transform_.apply(query.x, query.scratch);
  std::array<simd::Neighbour, most_neighbours> nearest;  // NOLINT(*-member-init): filled below
  simd::Search search{query.scratch, k_, nearest.data(), 0, {}, 0};
  neighbours_.find(search);

  if (search.found == 0) return overflowed(query, class_weights_.size());
  search.points_seen = std::min(search.points_seen, neighbours_.size());
  return simd::kernels().count_votes(search, class_weights_.data(), class_weights_.size(), query);
}

}  // namespace discern
