#include "core/model/tree_model.hpp"

#include <algorithm>
#include <cmath>

namespace discern {

TreeModel::TreeModel(Spec spec) : spec_(std::move(spec)) {
  Grid<double> by_node(0, spec_.planes.columns);
  for (const Node& node : spec_.nodes) {
    by_node.add_row(spec_.planes.row(node.plane));
    forks_.push_back({static_cast<float>(by_node.values.back()), {node.negative, node.positive}});
  }
  rows_ = PlaneRows(by_node);
}

Verdict TreeModel::decide(const Query& query) const noexcept {
  // Cleared first, so that the stores have landed by the time that anything reads them.
  std::fill_n(query.evidence, simd::round_up(spec_.classes), 0.0F);
  const simd::Walk walk =
      simd::kernels().walk(rows_.weights(), rows_.stride(), forks_.data(), forks_.size(), query.x);
  const std::span<const Share> leaf = shares(walk.end - forks_.size());
  for (const Share& share : leaf) query.evidence[share.class_index] = share.evidence;
  if (leaf.empty()) return {0, false, walk.steps};
  return {leaf[0].class_index, walk.closest > 0, walk.steps};
}

std::vector<std::uint32_t> TreeModel::path(const float* x) const {
  std::vector<std::uint32_t> visited;
  for (std::size_t node = 0; node < forks_.size();) {
    visited.push_back(spec_.nodes[node].plane);
    // A walk through a tree of this node alone takes the very step that decide() does.
    node = simd::kernels()
               .walk(rows_.weights() + node * rows_.stride(), rows_.stride(), &forks_[node], 1, x)
               .end;
  }
  return visited;
}

std::vector<Plane> TreeModel::planes() const {
  std::vector<Plane> all;
  for (std::size_t p = 0; p < spec_.planes.rows(); ++p) {
    all.push_back({p, 0, spec_.planes.copy_row(p)});
  }
  return all;
}

}  // namespace discern
