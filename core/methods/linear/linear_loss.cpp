#include "core/methods/linear/linear_loss.hpp"

#include "core/simd/kernels.hpp"

namespace discern {
namespace {

constexpr auto panel_rows = static_cast<Index>(simd::rows_per_panel);

simd::Loss loss_of(Rule rule) {
  if (rule == Rule::logistic) return simd::Loss::logistic;
  return rule == Rule::margin ? simd::Loss::squared_hinge : simd::Loss::squared_error;
}

}  // namespace

LinearLoss::LinearLoss(const MatrixRef& x, Rule rule, float penalty, const Stop& stop)
    : rule_(rule),
      penalty_(penalty),
      stop_(stop),
      panel_size_((2 + x.cols()) * panel_rows),
      panels_((x.rows() + panel_rows - 1) / panel_rows * panel_size_) {
  for (Index first = 0; first < x.rows(); first += panel_rows) {
    stop.check();
    const Index count = std::min(panel_rows, x.rows() - first);
    Eigen::Map<Matrix> panel(&panels_[first / panel_rows * panel_size_], 2 + x.cols(), panel_rows);
    panel.bottomLeftCorner(x.cols(), count) = x.middleRows(first, count).transpose();
  }
}

void LinearLoss::aim_at(const LinearProblem& problem) {
  scratch_.resize(problem.functions() * panel_rows);
  for (std::size_t row = 0; row < problem.classes.size(); ++row) {
    float* lane = &panels_[row / panel_rows * panel_size_ + row % panel_rows];
    lane[0] = static_cast<float>(problem.classes[row]);
    lane[panel_rows] = problem.weights[row];
  }
}

double LinearLoss::evaluate(const Matrix& planes, Matrix& gradient) {
  gradient = penalty_ * planes;
  gradient.col(planes.cols() - 1).setZero();
  double loss = 0.5 * inner(gradient, planes);
  const simd::LinearFit fit{planes.data(),
                            static_cast<std::size_t>(planes.rows()),
                            static_cast<std::size_t>(planes.cols()),
                            loss_of(rule_),
                            gradient.data(),
                            scratch_.data()};
  for (std::size_t at = 0; at < panels_.size(); at += panel_size_) {
    stop_.check();
    loss += simd::kernels().panel_loss(&panels_[at], fit);
  }
  return loss;
}

}  // namespace discern
