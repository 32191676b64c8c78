#pragma once

#include <functional>

#include "core/numeric/algebra.hpp"

namespace discern {

// A smooth convex function of a matrix.
struct Objective {
  // Returns the value at a point, and fills in the gradient there.
  std::function<double(const Matrix& point, Matrix& gradient)> evaluate;
  // Multiplies by a guess at the inverse of the Hessian.
  std::function<void(const Matrix& gradient, Matrix& step)> precondition;
};

// Limited-memory BFGS from `point`, until steps gain less than `tolerance` of the value.
Matrix lbfgs(const Objective& objective, Matrix point, double tolerance);

}  // namespace discern
