#include "core/learn/lbfgs.hpp"

#include <array>
#include <cmath>
#include <deque>

namespace discern {
namespace {

constexpr std::size_t remembered_steps = 8;
constexpr int most_iterations = 200;

struct Curvature {
  Matrix step;
  Matrix change;  // of the gradient over that step
  float product;  // step·change
};

float inner(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }

// The two-loop recursion: the gradient times the inverse Hessian that recent steps suggest.
Matrix newton_step(const Objective& objective, const std::deque<Curvature>& past, Matrix gradient) {
  std::array<float, remembered_steps> shares{};
  for (std::size_t i = past.size(); i-- > 0;) {
    shares[i] = inner(past[i].step, gradient) / past[i].product;
    gradient -= shares[i] * past[i].change;
  }
  Matrix step = objective.precondition(gradient);
  if (past.empty()) return step;
  step *=
      past.back().product / inner(past.back().change, objective.precondition(past.back().change));
  for (std::size_t i = 0; i < past.size(); ++i) {
    step += (shares[i] - inner(past[i].change, step) / past[i].product) * past[i].step;
  }
  return step;
}

}  // namespace

Matrix lbfgs(const Objective& objective, Matrix point, double tolerance) {
  Matrix gradient;
  Matrix next;
  Matrix next_gradient;
  double value = objective.evaluate(point, gradient);
  std::deque<Curvature> past;
  int idle_steps = 0;
  for (int iteration = 0; iteration < most_iterations && idle_steps < 2; ++iteration) {
    const Matrix step = newton_step(objective, past, gradient);
    const double slope = inner(step, gradient);
    if (!(slope > 1e-3 * tolerance * value)) break;

    double length = 1;
    double next_value = 0;
    for (int tries = 0;; ++tries) {
      if (tries == 12) return point;
      next = point - static_cast<float>(length) * step;
      next_value = objective.evaluate(next, next_gradient);
      if (next_value <= value - 1e-4 * length * slope) break;
      // The lowest point of the parabola through what is known.
      const double best = 0.5 * slope * length / (next_value - value + slope * length);
      length *= std::fmin(std::fmax(best, 0.1), 0.5);
    }

    Curvature learnt{next - point, next_gradient - gradient, 0};
    learnt.product = inner(learnt.step, learnt.change);
    if (learnt.product > 1e-20F) {
      if (past.size() == remembered_steps) past.pop_front();
      past.push_back(std::move(learnt));
    }
    idle_steps = value - next_value < tolerance * value ? idle_steps + 1 : 0;
    value = next_value;
    point.swap(next);
    gradient.swap(next_gradient);
  }
  return point;
}

}  // namespace discern
