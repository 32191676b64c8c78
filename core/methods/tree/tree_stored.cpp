#include "core/methods/stored_model.hpp"
#include "core/methods/tree/tree_model.hpp"

namespace discern {

Json TreeModel::to_json() const {
  Grid<std::uint32_t> nodes(0, 3);
  for (const TreeModel::Node& node : spec_.nodes)
    nodes.add_row(std::array{node.plane, node.positive, node.negative});
  std::vector<std::uint32_t> classes;
  std::vector<float> evidence;
  for (const TreeModel::Share& share : spec_.shares) {
    classes.push_back(share.class_index);
    evidence.push_back(share.evidence);
  }
  return {{"planes", pack(spec_.planes)},           {"nodes", pack(nodes)},
          {"leaf_classes", pack(classes)},          {"leaf_evidence", pack(evidence)},
          {"leaf_starts", pack(spec_.leaf_starts)}, {"structure", pack(spec_.structure)},
          {"set_classes", pack(spec_.set_classes)}};
}

ModelPtr TreeModel::from_json(const Json& json, std::size_t width, std::size_t class_count) {
  const Grid<std::uint32_t> nodes = unpack_grid<std::uint32_t>(json.at("nodes"));
  const std::vector<std::uint32_t> classes = unpack<std::uint32_t>(json.at("leaf_classes"));
  const std::vector<float> evidence = unpack<float>(json.at("leaf_evidence"));
  TreeModel::Spec spec{class_count,
                       planes_in(json.at("planes"), width),
                       {},
                       {},
                       starts_in(json.at("leaf_starts"), classes.size()),
                       unpack_grid<std::int8_t>(json.at("structure")),
                       unpack<std::int32_t>(json.at("set_classes"))};
  require(nodes.columns == 3 && nodes.rows() <= TreeModel::most_nodes &&
              spec.leaf_starts.size() == nodes.rows() + 2,
          "nodes");
  for (std::size_t n = 0; n < nodes.rows(); ++n) {
    const std::span<const std::uint32_t> node = nodes.row(n);
    require(node[0] < spec.planes.rows() && all_within(node.subspan(1), n + 1, 2 * nodes.rows()),
            "nodes");
    spec.nodes.push_back({node[0], node[1], node[2]});
  }
  require(evidence.size() == classes.size() &&
              all_within(classes, std::size_t{0}, class_count - 1) &&
              all_within(spec.set_classes, -1, static_cast<int>(class_count) - 1),
          "leaves");
  for (std::size_t i = 0; i < classes.size(); ++i) spec.shares.push_back({classes[i], evidence[i]});
  return std::make_shared<TreeModel>(std::move(spec));
}

}  // namespace discern
