#include "core/learn/algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/simd/kernels.hpp"

namespace discern {
namespace {

simd::MatrixView view_of(const MatrixRef& matrix) {
  return {matrix.data(), matrix.rows(), matrix.cols(), matrix.outerStride()};
}

}  // namespace

Matrix gather_rows(const MatrixRef& x, std::span<const std::uint32_t> rows) {
  Matrix gathered(rows.size(), x.cols());
  for (Index i = 0; i < gathered.rows(); ++i) gathered.row(i) = x.row(rows[i]);
  return gathered;
}

Matrix times_transposed(const MatrixRef& a, const MatrixRef& b) {
  Matrix product = Matrix::Zero(a.rows(), b.rows());
  simd::kernels().add_a_bt(view_of(a), view_of(b), product.data());
  return product;
}

void add_transposed_times(const MatrixRef& a, const MatrixRef& b, Matrix& sum) {
  simd::kernels().add_at_b(view_of(a), view_of(b), sum.data());
}

void add_lower_gram(const MatrixRef& a, Matrix& sum) {
  simd::kernels().add_lower_at_a(view_of(a), sum.data());
}

Matrix scatter(const MatrixRef& x, const Matrix& centres, std::span<const std::int32_t> groups,
               std::span<const float> weights, const Stop& stop) {
  Matrix lower = Matrix::Zero(x.cols(), x.cols());
  Matrix offsets;
  in_row_blocks(x.rows(), stop, [&](Index first, Index count) {
    offsets.resize(count, x.cols());
    for (Index i = first; i < first + count; ++i) {
      offsets.row(i - first) = (x.row(i) - centres.row(groups.empty() ? 0 : groups[i])) *
                               (weights.empty() ? 1 : std::sqrt(weights[i]));
    }
    add_lower_gram(offsets, lower);
  });
  return lower.selfadjointView<Eigen::Lower>();
}

ExactMatrix group_means(const MatrixRef& x, std::span<const std::int32_t> groups,
                        std::size_t group_count) {
  ExactMatrix sums = ExactMatrix::Zero(static_cast<Index>(group_count), x.cols());
  std::vector<double> counts(group_count);
  for (Index i = 0; i < x.rows(); ++i) {
    const std::int32_t group = groups.empty() ? 0 : groups[i];
    sums.row(group) += x.row(i).cast<double>();
    ++counts[group];
  }
  for (Index g = 0; g < sums.rows(); ++g) sums.row(g) /= std::max(1.0, counts[g]);
  return sums;
}

Matrix whitener(const Matrix& covariance) {
  const Eigen::LLT<Eigen::MatrixXf> factors(covariance);
  Eigen::MatrixXf inverse = Eigen::MatrixXf::Identity(covariance.rows(), covariance.cols());
  factors.matrixL().solveInPlace(inverse);
  return inverse;
}

Matrix principal_axes(const Matrix& covariance) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(covariance);
  return solver.eigenvectors().transpose().colwise().reverse();
}

}  // namespace discern
