#include "core/methods/regress/covariance.hpp"

#include "core/numeric/lbfgs.hpp"
#include "core/numeric/potentials.hpp"

namespace discern {
namespace {

// Turns the potentials between the rows of u and v into their covariances.
Matrix with_plane(Matrix values, const MatrixRef& u, const Matrix& v, float slope) {
  add_times_transposed(slope * u, v, values);
  values.array() += 1;
  return values;
}

// Raises the covariances of the rows of u with themselves by more than their rounding errors.
Matrix with_jitter(Matrix values, const Matrix& u, float slope) {
  values.diagonal().array() += 1e-5F * (2 + (1 + slope) * u.rowwise().squaredNorm().array());
  return values;
}

// Minus the logarithm of the posterior. Its point is one row of logarithms, of how far these are
// from the prior: each input's factor, all factors together, the slope and the noise.
class CovarianceLoss {
 public:
  CovarianceLoss(const Matrix& x, const Matrix& y)
      : x_(x), targets_(y.transpose()), prior_(prior_covariance(x)) {
    Row deviations = Row::Constant(x.cols() + 3, 0.5F);
    deviations.tail(3) << 0.7F, 2, 2.5F;
    precisions_ = deviations.cwiseAbs2().cwiseInverse();
  }

  [[nodiscard]] Covariance at(const Matrix& point) const {
    const Index width = x_.cols();
    const Eigen::Array<float, 1, Eigen::Dynamic> ratios = point.array().min(10).max(-10).exp();
    return {prior_.factors.array() * (ratios.head(width) * ratios[width]).min(100),
            prior_.slope * ratios[width + 1], prior_.noise * ratios[width + 2]};
  }

  // With each output's variance at its best, the loss is (n/2) mean(log yᵀK⁻¹y) + (1/2) log |K|.
  double evaluate(const Matrix& point, Matrix& gradient) const {
    const Index width = x_.cols();
    const auto count = static_cast<float>(x_.rows());
    const Covariance covariance = at(point);
    const Matrix u = covariance.mapped(x_);
    Matrix near = potentials(u, u);
    Matrix k = with_jitter(with_plane(near, u, u, covariance.slope), u, covariance.slope);
    k.diagonal().array() += covariance.noise;
    const Matrix root = whitener(k);
    Matrix whitened = times_transposed(targets_, root);
    const Eigen::ArrayXf misfits = whitened.rowwise().squaredNorm();
    const double loss = count / 2 * misfits.log().mean() - root.diagonal().array().log().sum();

    // Twice the loss's derivative by K is Rᵀ R - Aᵀ A, where A holds each output's K⁻¹y, scaled.
    whitened.array().colwise() *= (count / static_cast<float>(misfits.size()) / misfits).sqrt();
    Matrix solved = Matrix::Zero(whitened.rows(), whitened.cols());
    add_transposed_times(whitened.transpose(), root, solved);
    Matrix by_k = Matrix::Zero(k.rows(), k.cols());
    add_transposed_times(root, root, by_k);
    add_transposed_times(-solved, solved, by_k);

    near.array() *= by_k.array();
    const Matrix columns = u.transpose();
    const Eigen::VectorXf by_plane =
        covariance.slope * times_transposed(columns, by_k).cwiseProduct(columns).rowwise().sum();
    const Eigen::VectorXf by_distance =
        2 * (times_transposed(columns, near).cwiseProduct(columns).rowwise().sum() -
             columns.cwiseAbs2() * near.rowwise().sum());
    gradient.resize(1, width + 3);
    gradient.leftCols(width) = (by_plane + by_distance).transpose();
    gradient.rightCols(3) << gradient.leftCols(width).sum(), by_plane.sum() / 2,
        covariance.noise * by_k.trace() / 2;

    const Row pull = point.cwiseProduct(precisions_);
    gradient = evidence() * gradient + pull;
    return evidence() * loss + pull.dot(point.row(0)) / 2;
  }

  // A guess at the inverse of the Hessian's diagonal.
  [[nodiscard]] Row step_sizes() const {
    const float rows = evidence() * static_cast<float>(x_.rows());
    Row curvatures = Row::Constant(precisions_.size(), 0.5F * rows / static_cast<float>(x_.cols()));
    curvatures.tail(3) << 0.7F * rows, evidence(), 0.25F * rows;
    return (curvatures + precisions_).cwiseInverse();
  }

  // Outputs tend to move together, so they count as fewer independent ones.
  [[nodiscard]] float evidence() const { return std::sqrt(static_cast<float>(targets_.rows())); }

 private:
  const Matrix& x_;
  Matrix targets_;  // a row for each output
  Covariance prior_;
  Row precisions_;  // of the normal prior on the point
};

}  // namespace

Matrix Covariance::between(const MatrixRef& u, const Matrix& centres) const {
  return with_plane(potentials(u, centres), u, centres, slope);
}

Matrix Covariance::among(const Matrix& u) const { return with_jitter(between(u, u), u, slope); }

Covariance prior_covariance(const Matrix& x) {
  const float spread = std::sqrt(x.squaredNorm() / static_cast<float>(x.rows()));
  return {.factors = Row::Constant(x.cols(), spread > 0 ? 0.6F / spread : 1),
          .slope = 0.5F,
          .noise = 0.1F};
}

Covariance likeliest_covariance(const Matrix& x, const Matrix& y, const Stop& stop) {
  const CovarianceLoss loss(x, y);
  const Row step_sizes = loss.step_sizes();
  // The search's tolerance is relative, so the loss is lifted until that means a fixed gain.
  constexpr double lift = 1e6;
  const double least_gain = loss.evidence() * (0.1 + 0.001 * static_cast<double>(x.rows()));
  const Objective objective{
      .evaluate =
          [&](const Matrix& point, Matrix& gradient) {
            stop.check();
            const double value = loss.evaluate(point, gradient);
            return std::isfinite(value) && gradient.allFinite() ? lift + value : HUGE_VAL;
          },
      .precondition = [&](const Matrix& gradient,
                          Matrix& step) { step = gradient.cwiseProduct(step_sizes); }};
  return loss.at(lbfgs(objective, Matrix::Zero(1, step_sizes.size()), least_gain / lift));
}

}  // namespace discern
