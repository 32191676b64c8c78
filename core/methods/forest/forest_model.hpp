#pragma once

#include "core/methods/model.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// Binary trees, one after another, each listed level by level. So the children of a tree's k-th
// split are its nodes 2k + 1 and 2k + 2, and need not be named.
struct TreeList {
  static constexpr std::size_t most_nodes = 65'535;  // in one tree

  Starts starts{0};                 // of each tree's nodes
  std::vector<std::int32_t> nodes;  // a split's feature, or -1 less a leaf's class
  std::vector<float> thresholds;    // for each split; a larger value goes to the second child
};

// Each tree compares one feature at a time with a threshold, and votes for the class of its leaf.
class ForestModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "forest";
  ForestModel(Transform transform, const TreeList& trees, std::size_t width, std::size_t classes);

  [[nodiscard]] std::size_t width() const override { return width_; }
  [[nodiscard]] std::size_t class_count() const override { return classes_; }
  [[nodiscard]] std::size_t function_count() const override {
    return (nodes_.size() - tree_count()) / 2;
  }
  [[nodiscard]] std::size_t scratch_size() const override;
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);

 private:
  // A leaf has an infinite threshold and no step, so a walk that has ended stays where it is.
  struct Node {
    float threshold;
    std::uint16_t feature;
    std::uint16_t step;  // from here to the first child
  };

  [[nodiscard]] std::size_t tree_count() const { return starts_.size() - 1; }
  // Adds the votes of `Count` trees, and returns the comparisons made.
  template <std::size_t Count>
  std::size_t vote(std::size_t first_tree, const float* point, float* votes) const noexcept;

  Transform transform_;
  Starts starts_;
  std::vector<Node> nodes_;
  std::vector<std::uint16_t> leaf_classes_;  // for each node
  std::size_t width_;
  std::size_t classes_;
};

}  // namespace discern
