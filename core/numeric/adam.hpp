#pragma once

#include <cmath>

#include "core/numeric/algebra.hpp"

namespace discern {

// The optimiser for noisy gradients (Kingma and Ba, 2015), for one matrix. No entry moves much more
// than `rate` in a step.
class Adam {
 public:
  void step(Matrix& values, const Matrix& gradient, float rate) {
    constexpr float inertia = 0.85F;
    constexpr float memory = 0.99F;
    if (mean_.size() != values.size()) {
      mean_ = square_ = Matrix::Zero(values.rows(), values.cols());
      steps_ = 0;
    }
    ++steps_;
    mean_ = inertia * mean_ + (1 - inertia) * gradient;
    square_ = memory * square_ + (1 - memory) * gradient.cwiseAbs2();
    rate *= std::sqrt(1 - std::pow(memory, steps_)) / (1 - std::pow(inertia, steps_));
    values.array() -= rate * mean_.array() * (square_.array() + 1e-12F).rsqrt();
  }

 private:
  Matrix mean_;
  Matrix square_;
  float steps_ = 0;
};

}  // namespace discern
