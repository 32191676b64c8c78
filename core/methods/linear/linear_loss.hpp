#pragma once

#include "core/methods/parameters.hpp"
#include "core/numeric/algebra.hpp"
#include "core/simd/buffer.hpp"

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

// The sum of the weighted losses of a smooth rule on some rows, plus penalty/2 times the squared
// weights (biases aside).
class LinearLoss {
 public:
  LinearLoss(const MatrixRef& x, Rule rule, float penalty, const Stop& stop);

  // Takes the classes and weights of a problem on these rows.
  void aim_at(const LinearProblem& problem);
  // For a row of `planes` per function. Fills in the gradient.
  double evaluate(const Matrix& planes, Matrix& gradient);

 private:
  Rule rule_;
  float penalty_;
  const Stop& stop_;
  std::size_t panel_size_;
  simd::Buffer panels_;
  simd::Buffer scratch_;
};

}  // namespace discern
