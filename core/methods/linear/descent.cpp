#include "core/methods/linear/descent.hpp"

#include "core/numeric/lbfgs.hpp"

namespace discern {

Descent::Descent(const MatrixRef& x, Rule rule, float penalty, const Stop& stop)
    : loss_(x, rule, penalty, stop) {
  const Index width = x.cols() - 1;
  const MatrixRef features = x.leftCols(width);
  const float curvature = rule == Rule::logistic ? 0.05F : (rule == Rule::margin ? 0.5F : 2);
  mean_ = features.colwise().mean();
  bias_factor_ = 1 / (curvature * static_cast<float>(x.rows()));
  if (x.rows() >= 2 * width && width <= 256) {
    Matrix hessian = curvature * scatter(features, mean_, {}, {}, stop);
    hessian.diagonal().array() += penalty + 1e-4F * hessian.diagonal().array();
    const Matrix root = whitener(hessian);
    inverse_ = Matrix::Zero(width, width);
    add_transposed_times(root, root, inverse_);
  } else {
    Row squares = Row::Zero(width);
    for (Index i = 0; i < features.rows(); ++i) squares += (features.row(i) - mean_).cwiseAbs2();
    factors_ = (curvature * squares.array() + penalty).inverse();
  }
}

void Descent::precondition(const Matrix& gradient, Matrix& step) {
  const Index width = mean_.cols();
  centred_.resize(gradient.rows(), width);
  for (Index f = 0; f < gradient.rows(); ++f) {
    centred_.row(f) = gradient.row(f).head(width) - gradient(f, width) * mean_;
    if (factors_.size() > 0) centred_.row(f).array() *= factors_.array();
  }
  if (inverse_.size() > 0) {
    mixed_.setZero(gradient.rows(), width);
    add_times_transposed(centred_, inverse_, mixed_);
    centred_.swap(mixed_);
  }
  step.resizeLike(gradient);
  for (Index f = 0; f < step.rows(); ++f) {
    step.row(f).head(width) = centred_.row(f);
    step(f, width) = bias_factor_ * gradient(f, width) - centred_.row(f).dot(mean_.row(0));
  }
}

Matrix Descent::solve(const LinearProblem& problem) {
  loss_.aim_at(problem);
  const Objective objective{
      [this](const Matrix& planes, Matrix& gradient) { return loss_.evaluate(planes, gradient); },
      [this](const Matrix& gradient, Matrix& step) { precondition(gradient, step); }};
  // A step that gains a small part of one example's loss changes no answer.
  const double tolerance = problem.x.rows() < 100 ? 1e-4 : 3e-4;
  return lbfgs(objective, Matrix::Zero(problem.functions(), problem.x.cols()), tolerance);
}

}  // namespace discern
