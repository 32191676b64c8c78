#pragma once

#include "core/methods/tree/dichotomies.hpp"
#include "core/methods/tree/tree_model.hpp"

namespace discern {

struct GrownTree {
  TreeModel::Spec spec;  // its nodes and leaves
  Matrix planes;         // in the space of x
};

// Divides the sets until one class remains in each branch. A cut set goes down both sides.
GrownTree grow_tree(const Matrix& x, const TrainingSet& set, const ExampleSets& sets,
                    Dichotomies& dichotomies);

}  // namespace discern
