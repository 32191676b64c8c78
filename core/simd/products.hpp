// Kernels for the products of matrices.
#pragma once

#include <cstddef>

namespace discern::simd {

// A row-major matrix whose rows are `stride` floats apart.
struct MatrixView {
  const float* data;
  std::ptrdiff_t rows;
  std::ptrdiff_t columns;
  std::ptrdiff_t stride;
};

// Eigen's products, for training. Each adds to a dense row-major `sum`.
struct ProductKernels {
  void (*add_a_bt)(const MatrixView& a, const MatrixView& b, float* sum);
  void (*add_at_b)(const MatrixView& a, const MatrixView& b, float* sum);
  void (*add_lower_at_a)(const MatrixView& a, float* sum);
};

}  // namespace discern::simd
