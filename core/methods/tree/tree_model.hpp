#pragma once

#include "core/methods/model.hpp"
#include "core/methods/planes/plane.hpp"
#include "core/numeric/plane_bank.hpp"

namespace discern {

// Sequential dichotomies: a decision follows the signs of a few planes down to a leaf.
class TreeModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "tree";
  // Cut sets can multiply the nodes. The tree grows level by level, so this trims it evenly.
  static constexpr std::size_t most_nodes = 8192;

  // Nodes and leaves share one numbering, the leaves last, and the root is 0.
  struct Node {
    std::uint32_t plane;
    std::uint32_t positive;  // each child has a greater number than its parent
    std::uint32_t negative;
  };

  // The evidence for a class at a leaf. Classes without a share have 0.
  struct Share {
    std::uint32_t class_index;
    float evidence;
  };

  struct Spec {
    std::size_t classes = 0;
    Grid<double> planes;
    std::vector<Node> nodes;
    std::vector<Share> shares;  // each leaf's in turn, its answer first
    Starts leaf_starts;
    // For each plane and set: 1 or -1 for the side that the set lies on, 0 if it is cut.
    Grid<std::int8_t> structure;
    std::vector<std::int32_t> set_classes;  // -1 for one that is gone
  };

  explicit TreeModel(Spec spec);

  [[nodiscard]] const Spec& spec() const { return spec_; }
  [[nodiscard]] std::size_t width() const override { return spec_.planes.columns - 1; }
  [[nodiscard]] std::size_t class_count() const override { return spec_.classes; }
  [[nodiscard]] std::size_t function_count() const override { return spec_.planes.rows(); }
  [[nodiscard]] std::size_t scratch_size() const override { return 0; }
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t class_count);
  [[nodiscard]] std::vector<Plane> planes() const;

  // The planes that a decision evaluates, in order. x is as in a Query.
  [[nodiscard]] std::vector<std::uint32_t> path(const float* x) const;
  [[nodiscard]] std::span<const Share> shares(std::size_t leaf) const {
    return {spec_.shares.data() + spec_.leaf_starts[leaf],
            spec_.shares.data() + spec_.leaf_starts[leaf + 1]};
  }

 private:
  Spec spec_;
  PlaneRows rows_;  // one for each node
  std::vector<simd::Fork> forks_;
  simd::Buffer leaf_evidence_;  // a padded row for each leaf
  std::vector<std::uint32_t> answers_;
};

}  // namespace discern
