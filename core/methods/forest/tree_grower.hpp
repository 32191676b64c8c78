#pragma once

#include <random>

#include "core/base/stop.hpp"
#include "core/methods/forest/forest_model.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {

// Grows extremely randomised trees (Geurts, Ernst and Wehenkel, 2006): each node draws a threshold
// for a few features, and keeps the split that leaves the least Gini impurity.
class TreeGrower {
 public:
  // The rows of one class that a node holds.
  struct Run {
    std::int32_t class_index;
    std::uint32_t size;
    float row_weight;
  };

  // `columns` has a row for each feature, and a column for each example.
  TreeGrower(const Grid<float>& columns, std::mt19937& random, const Stop& stop);

  // Adds a tree for the rows, which are ordered by class as `runs` tell.
  void grow(Rows rows, std::vector<Run> runs, TreeList& trees);

 private:
  // Where a node's rows and runs are.
  struct Branch {
    std::uint32_t first_row;
    std::uint32_t size;
    std::uint32_t first_run;
    std::uint32_t run_count;
  };
  struct Split {
    std::int32_t feature = -1;  // none, if the rows are all alike
    float threshold = 0;
  };

  [[nodiscard]] std::span<const Run> runs_of(const Branch& branch) const {
    return std::span(runs_).subspan(branch.first_run, branch.run_count);
  }
  float uniform() { return static_cast<float>(random_() >> 8U) * 0x1p-24F; }
  Split best_split(const Branch& branch);
  [[nodiscard]] float purity(const Branch& branch, float threshold) const;
  void divide(const Branch& branch, float threshold);
  std::int32_t leaf_class(const Branch& branch);

  const Grid<float>& columns_;
  std::mt19937& random_;
  const Stop& stop_;
  std::size_t tries_;
  Rows features_;
  Rows rows_;
  Rows upper_rows_;
  std::vector<Run> runs_;
  std::vector<Run> upper_runs_;
  std::vector<Branch> branches_;
  std::vector<float> values_;       // a node's rows, in the feature being tried
  std::vector<float> best_values_;  // and in the best so far
};

}  // namespace discern
