#pragma once

#include "core/methods/linear/linear_loss.hpp"

namespace discern {

// Minimises a smooth rule's loss, for any number of problems on the same rows.
class Descent {
 public:
  Descent(const MatrixRef& x, Rule rule, float penalty, const Stop& stop);

  // A row, w… b, for each of the problem's functions.
  Matrix solve(const LinearProblem& problem);

 private:
  void precondition(const Matrix& gradient, Matrix& step);

  LinearLoss loss_;
  // The inverse of the Hessian that the loss would have if it curved the same at every row. It
  // takes away the features' offsets and correlations, which would otherwise slow the descent.
  Matrix mean_;
  Matrix inverse_;
  Row factors_;  // in place of the inverse, where that would cost more than it saves
  float bias_factor_;
  Matrix centred_;
  Matrix mixed_;
};

}  // namespace discern
