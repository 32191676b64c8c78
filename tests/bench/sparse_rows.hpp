#pragma once

#include <vector>

#include "tests/bench/peers.hpp"

namespace discern::testing {

// Rows as liblinear and libsvm take them: nodes of index and value, from index 1, ended by -1.
template <class Node>
class SparseRows {
 public:
  // With `bias`, each row gains a last feature of 1.
  SparseRows(const PeerRows& rows, bool bias) {
    const int width = static_cast<int>(rows.width);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (int i = 0; i < width; ++i) nodes_.push_back({i + 1, rows.row(row)[i]});
      if (bias) nodes_.push_back({width + 1, 1});
      nodes_.push_back({-1, 0});
    }
    const std::size_t stride = nodes_.size() / rows.size();
    for (std::size_t row = 0; row < rows.size(); ++row) starts_.push_back(&nodes_[row * stride]);
  }
  SparseRows(const SparseRows&) = delete;
  SparseRows& operator=(const SparseRows&) = delete;

  Node** starts() { return starts_.data(); }

 private:
  std::vector<Node> nodes_;
  std::vector<Node*> starts_;
};

}  // namespace discern::testing
