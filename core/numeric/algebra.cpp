#include "core/numeric/algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/base/error.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

simd::MatrixView view_of(const MatrixRef& matrix) {
  return {matrix.data(), matrix.rows(), matrix.cols(), matrix.outerStride()};
}

// Cholesky, a panel at a time, so that the bulk runs on the tuned products and can be stopped.
bool factor_in_place(Matrix& a, const Stop& stop) {
  constexpr Index panel = 48;
  for (Index done = 0; done < a.rows(); done += panel) {
    stop.check();
    const Index size = std::min(panel, a.rows() - done);
    const Index below = a.rows() - done - size;
    Matrix columns = a.block(done, done, size + below, size);
    columns -= times_transposed(a.block(done, 0, size + below, done), a.block(done, 0, size, done));
    const Eigen::LLT<Eigen::MatrixXf> corner(columns.topRows(size));
    if (corner.info() != Eigen::Success) return false;
    Eigen::MatrixXf inverse = Eigen::MatrixXf::Identity(size, size);
    if (below > 0) corner.matrixL().solveInPlace(inverse);
    a.block(done, done, size, size) = corner.matrixLLT();
    a.block(done + size, done, below, size) =
        times_transposed(columns.bottomRows(below), Matrix(inverse));
  }
  return true;
}

}  // namespace

Matrix gather_rows(const MatrixRef& x, std::span<const std::uint32_t> rows) {
  Matrix gathered(rows.size(), x.cols());
  for (Index i = 0; i < gathered.rows(); ++i) gathered.row(i) = x.row(rows[i]);
  return gathered;
}

Matrix times_transposed(const MatrixRef& a, const MatrixRef& b) {
  Matrix product = Matrix::Zero(a.rows(), b.rows());
  add_times_transposed(a, b, product);
  return product;
}

void add_times_transposed(const MatrixRef& a, const MatrixRef& b, Matrix& sum) {
  simd::kernels().add_a_bt(view_of(a), view_of(b), sum.data());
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

Eigen::ArrayXd feature_variances(const MatrixRef& x) {
  const Eigen::RowVectorXd mean = group_means(x, {}, 1);
  Eigen::RowVectorXd squares = Eigen::RowVectorXd::Zero(x.cols());
  for (Index i = 0; i < x.rows(); ++i) squares += (x.row(i).cast<double>() - mean).cwiseAbs2();
  return squares.transpose() / static_cast<double>(x.rows());
}

Matrix solve_positive(const Matrix& lower, const Matrix& b, const Stop& stop) {
  for (const float lift : {2e-6F, 2e-5F, 2e-4F, 2e-2F}) {
    Matrix factor = lower;
    factor.diagonal().array() += lift * lower.diagonal().mean() + 1e-30F;
    if (!factor_in_place(factor, stop)) continue;
    Eigen::MatrixXf solution = b;
    for (Index first = 0; first < b.cols(); first += 16) {
      stop.check();
      auto some = solution.middleCols(first, std::min<Index>(16, b.cols() - first));
      factor.triangularView<Eigen::Lower>().solveInPlace(some);
      factor.transpose().triangularView<Eigen::Upper>().solveInPlace(some);
    }
    return solution;
  }
  fail("the examples lead to equations that cannot be solved");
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
