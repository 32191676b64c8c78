// Linear algebra for training. Products run on the tuned kernels.
#pragma once

// GCC mistakes the accumulators of Eigen 5's dot product for uninitialised.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <Eigen/Core>
#pragma GCC diagnostic pop

#include <cstdint>
#include <span>

#include "core/base/grid.hpp"
#include "core/base/stop.hpp"

namespace discern {

using Index = Eigen::Index;
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using ExactMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Row = Eigen::RowVectorXf;
using MatrixRef = Eigen::Ref<const Matrix>;

inline Eigen::Map<const Matrix> as_matrix(const Grid<float>& grid) {
  return {grid.values.data(), static_cast<Index>(grid.rows()), static_cast<Index>(grid.columns)};
}

inline Eigen::Map<const Eigen::VectorXf> as_column(std::span<const float> values) {
  return {values.data(), static_cast<Index>(values.size())};
}

template <class T>
Grid<T> to_grid(const Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>& matrix) {
  Grid<T> grid;
  grid.columns = matrix.cols();
  grid.values.assign(matrix.data(), matrix.data() + matrix.size());
  return grid;
}

// Calls visit(first, count) for runs of rows that fit the cache, and lets `stop` in between them.
template <class Visit>
void in_row_blocks(Index rows, const Stop& stop, Visit visit) {
  constexpr Index block = 256;
  for (Index first = 0; first < rows; first += block) {
    stop.check();
    visit(first, std::min(block, rows - first));
  }
}

Matrix gather_rows(const MatrixRef& x, std::span<const std::uint32_t> rows);

// The sum of the products of all entries.
inline float inner(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }
// a bᵀ
Matrix times_transposed(const MatrixRef& a, const MatrixRef& b);
// sum += a bᵀ, in the first rows of sum
void add_times_transposed(const MatrixRef& a, const MatrixRef& b, Matrix& sum);
// sum += aᵀ b
void add_transposed_times(const MatrixRef& a, const MatrixRef& b, Matrix& sum);
// The lower triangle of sum += aᵀ a.
void add_lower_gram(const MatrixRef& a, Matrix& sum);

// The sum, over the rows x_i, of weights_i (x_i - c)ᵀ (x_i - c), where c is row groups_i of
// `centres`, or their only row if there are no groups. Without weights, each is 1.
Matrix scatter(const MatrixRef& x, const Matrix& centres, std::span<const std::int32_t> groups,
               std::span<const float> weights, const Stop& stop);

// The mean row of each group. A group without rows gets zeros.
ExactMatrix group_means(const MatrixRef& x, std::span<const std::int32_t> groups,
                        std::size_t group_count);

// Of each column.
Eigen::ArrayXd feature_variances(const MatrixRef& x);

// A⁻¹ B, given the lower triangle of a positive semi-definite A. The diagonal is raised by as
// little as lets single precision factor it.
Matrix solve_positive(const Matrix& lower, const Matrix& b, const Stop& stop);

// W such that W C Wᵀ = I, for a positive definite C.
Matrix whitener(const Matrix& covariance);
// The eigenvectors as rows, the largest eigenvalue's first.
Matrix principal_axes(const Matrix& covariance);

}  // namespace discern
