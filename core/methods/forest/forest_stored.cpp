#include "core/methods/forest/forest_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {
namespace {

// Whether every node is some earlier split's child, and every split has both its children.
bool is_one_tree(std::span<const std::int32_t> nodes) {
  std::size_t awaited = 1;
  for (const std::int32_t node : nodes) {
    if (awaited == 0) return false;
    awaited = node < 0 ? awaited - 1 : awaited + 1;
  }
  return awaited == 0 && nodes.size() <= TreeList::most_nodes;
}

}  // namespace

Json ForestModel::to_json() const {
  std::vector<std::int32_t> nodes;
  std::vector<float> thresholds;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const bool is_leaf = nodes_[i].step == 0;
    nodes.push_back(is_leaf ? -1 - leaf_classes_[i] : nodes_[i].feature);
    if (!is_leaf) thresholds.push_back(nodes_[i].threshold);
  }
  const bool fits_bytes = all_within(nodes, INT8_MIN, INT8_MAX);
  return {{"space", space_to_json(transform_.spec())},
          {"starts", pack(starts_)},
          {"nodes",
           fits_bytes ? pack(std::vector<std::int8_t>(nodes.begin(), nodes.end())) : pack(nodes)},
          {"thresholds", pack(thresholds)}};
}

ModelPtr ForestModel::from_json(const Json& json, std::size_t width, std::size_t classes) {
  TreeList trees;
  trees.nodes = unpack<std::int32_t>(json.at("nodes"));
  trees.starts = starts_in(json.at("starts"), trees.nodes.size());
  trees.thresholds = unpack<float>(json.at("thresholds"));
  require(all_within(trees.nodes, -static_cast<int>(classes), static_cast<int>(width) - 1),
          "trees");
  const std::size_t count = trees.starts.size() - 1;
  for (std::size_t tree = 0; tree < count; ++tree) {
    require(is_one_tree(
                std::span(trees.nodes).first(trees.starts[tree + 1]).subspan(trees.starts[tree])),
            "trees");
  }
  require(2 * trees.thresholds.size() + count == trees.nodes.size() &&
              all_within(trees.thresholds, -HUGE_VALF, HUGE_VALF),
          "thresholds");
  return std::make_shared<ForestModel>(Transform(space_in(json.at("space"), width)), trees, width,
                                       classes);
}

}  // namespace discern
