#include "core/methods/regress/exact_planes.hpp"

#include <Eigen/Cholesky>

#include "core/base/order_statistics.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

constexpr Index most_plane_inputs = 128;

// The least slopes that fit a sample of the rows, a row for each output. It takes double precision,
// since a few examples may lie almost in a plane themselves.
Matrix least_slopes(const Matrix& x, const Matrix& y) {
  const Rows rows = thinned(first_rows(x.rows()), std::min<Index>(2 * x.cols() + 16, 160));
  const auto centred = [&rows](const Matrix& all) {
    const Eigen::MatrixXd some = gather_rows(all, rows).cast<double>();
    return Eigen::MatrixXd(some.rowwise() - some.colwise().mean());
  };
  const Eigen::MatrixXd sample = centred(x);
  Eigen::MatrixXd gram = sample.lazyProduct(sample.transpose());
  gram.diagonal().array() += 1e-12 * gram.diagonal().mean() + 1e-30;
  const Eigen::MatrixXd shares = gram.llt().solve(centred(y));
  return shares.transpose().lazyProduct(sample).cast<float>();
}

}  // namespace

std::vector<std::optional<Row>> exact_planes(const Observations& seen, const Stop& stop) {
  const Matrix& x = seen.x;
  const Matrix& y = seen.y;
  std::vector<std::optional<Row>> planes(y.cols());
  for (Index j = 0; j < y.cols(); ++j) {
    if (y.col(j).isZero(0)) planes[j] = Row::Zero(x.cols());
  }
  // A plane goes through any targets unless the examples outnumber its parameters. Only for a
  // handful of them is it still the best guess.
  const Index varying = (x.colwise().squaredNorm().array() > 0).count();
  const bool is_proof = x.rows() > varying + 1;
  if (is_proof ? varying > most_plane_inputs : x.rows() > 6) return planes;

  const Matrix slopes = least_slopes(x, y);
  Row misfits = Row::Zero(y.cols());
  in_row_blocks(x.rows(), stop, [&](Index first, Index count) {
    misfits += (times_transposed(x.middleRows(first, count), slopes) - y.middleRows(first, count))
                   .colwise()
                   .squaredNorm();
  });
  // Examples that lie almost in a line lead to a plane that is absurdly steep across it, and
  // that would magnify the trembling of a held pose.
  const float steepest = seen.poses.empty() ? 30 : 5;
  Eigen::VectorXf steepness = slopes.rowwise().norm();
  const std::span ranked(steepness.data(), steepness.size());
  if (!is_proof && median_of(ranked) > steepest) return planes;
  for (Index j = 0; j < y.cols(); ++j) {
    if (misfits[j] < 1e-7F * static_cast<float>(x.rows())) planes[j] = slopes.row(j);
  }
  return planes;
}

}  // namespace discern
