#include "core/methods/tree/tree_model.hpp"

#include <algorithm>

namespace discern {

TreeModel::TreeModel(Spec spec) : spec_(std::move(spec)) {
  Grid<double> by_node(0, spec_.planes.columns);
  for (const Node& node : spec_.nodes) {
    by_node.add_row(spec_.planes.row(node.plane));
    forks_.push_back({-static_cast<float>(by_node.values.back()), node.positive, node.negative});
  }
  rows_ = PlaneRows(by_node);
  const std::size_t stride = simd::round_up(spec_.classes);
  for (std::size_t leaf = 0; leaf + 1 < spec_.leaf_starts.size(); ++leaf) {
    leaf_evidence_.resize((leaf + 1) * stride);
    float* evidence = &leaf_evidence_[leaf * stride];
    for (const Share& share : shares(leaf)) evidence[share.class_index] += share.evidence;
    const float* most = std::max_element(evidence, evidence + spec_.classes);
    answers_.push_back(static_cast<std::uint32_t>(most - evidence));
  }
}

Decision TreeModel::decide(const Query& query) const noexcept {
  const simd::Kernels& kernels = simd::kernels();
  simd::Walk walk;
  kernels.walk({rows_.weights(), rows_.stride(), forks_.data(), forks_.size()}, query.x, walk);
  const std::size_t leaf = walk.end - forks_.size();
  // An input that passed well within a plane's margin might have ended at another leaf.
  const float firmness = std::min(1.0F, 0.4F + 1.6F * walk.closest);
  const std::size_t stride = simd::round_up(spec_.classes);
  kernels.set_scaled(query.evidence, &leaf_evidence_[leaf * stride], firmness, stride);
  return {answers_[leaf], walk.closest > 0,
          kernels.confidence(query, spec_.classes, answers_[leaf]), walk.steps};
}

std::vector<std::uint32_t> TreeModel::path(const float* x) const {
  std::vector<std::uint32_t> visited;
  for (simd::Walk walk; walk.end < forks_.size();) {
    visited.push_back(spec_.nodes[walk.end].plane);
    // In a tree that ends with this node, the walk takes the very step that decide() does.
    simd::kernels().walk({rows_.weights(), rows_.stride(), forks_.data(), walk.end + 1}, x, walk);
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
