#include "core/methods/forest/forest_model.hpp"

#include <array>

#include "core/base/limits.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

static_assert(limits::features <= UINT16_MAX && limits::classes <= UINT16_MAX);

ForestModel::ForestModel(Transform transform, const TreeList& trees, std::size_t width,
                         std::size_t classes)
    : transform_(std::move(transform)),
      starts_(trees.starts),
      nodes_(trees.nodes.size(), {HUGE_VALF, 0, 0}),
      leaf_classes_(trees.nodes.size()),
      width_(width),
      classes_(classes) {
  auto threshold = trees.thresholds.begin();
  for (std::size_t tree = 0; tree < tree_count(); ++tree) {
    std::size_t child = starts_[tree] + 1;
    for (std::size_t i = starts_[tree]; i < starts_[tree + 1]; ++i) {
      if (trees.nodes[i] < 0) {
        leaf_classes_[i] = static_cast<std::uint16_t>(-1 - trees.nodes[i]);
        continue;
      }
      nodes_[i] = {*threshold++, static_cast<std::uint16_t>(trees.nodes[i]),
                   static_cast<std::uint16_t>(child - i)};
      child += 2;
    }
  }
}

std::size_t ForestModel::scratch_size() const { return simd::room_for(width_); }

// The trees are walked in step and without branches, so that their loads from memory overlap.
template <std::size_t Count>
std::size_t ForestModel::vote(std::size_t first_tree, const float* point,
                              float* votes) const noexcept {
  std::array<const Node*, Count> at{};
  for (std::size_t i = 0; i < Count; ++i) at[i] = &nodes_[starts_[first_tree + i]];
  std::size_t comparisons = 0;
  for (unsigned steps = 1; steps != 0; comparisons += Count) {
    steps = 0;
#pragma GCC unroll 10
    for (const Node*& node : at) {
      steps |= node->step;
      node += node->step + static_cast<std::size_t>(point[node->feature] > node->threshold);
    }
  }
  for (const Node* leaf : at) ++votes[leaf_classes_[leaf - nodes_.data()]];
  return comparisons;
}

Decision ForestModel::decide(const Query& query) const noexcept {
  constexpr std::size_t together = 10;
  constexpr float prior_votes = 1;  // shared by all classes, so that none is impossible
  transform_.apply(query.x, query.scratch);
  std::fill_n(query.evidence, simd::round_up(classes_), prior_votes / static_cast<float>(classes_));
  std::size_t cost = 0;
  std::size_t tree = 0;
  for (; tree + together <= tree_count(); tree += together)
    cost += vote<together>(tree, query.scratch, query.evidence);
  for (; tree < tree_count(); ++tree) cost += vote<1>(tree, query.scratch, query.evidence);
  simd::kernels().logarithm(query.evidence, classes_);
  return simd::kernels().judge(query, classes_, cost);
}

}  // namespace discern
