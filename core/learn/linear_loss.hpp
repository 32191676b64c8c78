#pragma once

#include "core/learn/algebra.hpp"
#include "core/learn/parameters.hpp"

namespace discern {

// Rows to be told apart by linear functions.
struct LinearProblem {
  MatrixRef x;  // the last column is all ones
  std::span<const std::int32_t> classes;
  std::span<const float> weights;
  Index class_count;

  // Two classes need one function, positive for class 0.
  [[nodiscard]] Index functions() const { return class_count == 2 ? 1 : class_count; }
};

// The sum of the weighted losses of a smooth rule, plus penalty/2 times the squared weights (biases
// aside), for a row of `planes` per function. Fills in the gradient.
double linear_loss(const LinearProblem& problem, Rule rule, float penalty, const Matrix& planes,
                   Matrix& gradient, const Stop& stop);

}  // namespace discern
