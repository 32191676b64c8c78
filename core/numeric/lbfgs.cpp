#include "core/numeric/lbfgs.hpp"

#include <array>
#include <cmath>

namespace discern {
namespace {

constexpr std::size_t remembered_steps = 8;
constexpr int most_iterations = 200;

// What the latest steps have shown of the Hessian. Its matrices are used again, since a small
// problem would otherwise spend most of its time allocating.
class Curvature {
 public:
  explicit Curvature(const Objective& objective) : objective_(objective) {}

  void learn(const Matrix& point, const Matrix& next, const Matrix& gradient,
             const Matrix& next_gradient) {
    Move& move = at(end_);
    move.step = next - point;
    move.change = next_gradient - gradient;
    move.product = inner(move.step, move.change);
    if (!(move.product > 1e-20F)) return;
    objective_.precondition(move.change, rest_);
    scale_ = move.product / inner(move.change, rest_);
    if (++end_ - first_ > remembered_steps) ++first_;
  }

  // The two-loop recursion: the gradient times the inverse Hessian.
  void newton_step(const Matrix& gradient, Matrix& step) {
    rest_ = gradient;
    for (std::size_t i = end_; i-- > first_;) {
      at(i).share = inner(at(i).step, rest_) / at(i).product;
      rest_ -= at(i).share * at(i).change;
    }
    objective_.precondition(rest_, step);
    step *= scale_;
    for (std::size_t i = first_; i < end_; ++i) {
      step += (at(i).share - inner(at(i).change, step) / at(i).product) * at(i).step;
    }
  }

 private:
  struct Move {
    Matrix step;
    Matrix change;      // of the gradient over that step
    float product = 0;  // step·change
    float share = 0;
  };

  Move& at(std::size_t i) { return moves_[i % moves_.size()]; }

  const Objective& objective_;
  std::array<Move, remembered_steps + 1> moves_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  float scale_ = 1;
  Matrix rest_;
};

}  // namespace

Matrix lbfgs(const Objective& objective, Matrix point, double tolerance) {
  Matrix gradient;
  Matrix next;
  Matrix next_gradient;
  double value = objective.evaluate(point, gradient);
  Matrix step;
  Curvature curvature(objective);
  int idle_steps = 0;
  for (int iteration = 0; iteration < most_iterations && idle_steps < 2; ++iteration) {
    curvature.newton_step(gradient, step);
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

    curvature.learn(point, next, gradient, next_gradient);
    idle_steps = value - next_value < tolerance * value ? idle_steps + 1 : 0;
    value = next_value;
    point.swap(next);
    gradient.swap(next_gradient);
  }
  return point;
}

}  // namespace discern
