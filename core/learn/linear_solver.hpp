#pragma once

#include "core/learn/linear_loss.hpp"
#include "core/learn/method.hpp"
#include "core/learn/metric.hpp"

namespace discern {

// Fits planes by the `rule` and `regularize` of some settings, in a metric's space.
class LinearSolver {
 public:
  LinearSolver(const Settings& settings, const Metric& metric, const Stop& stop);

  // A row, w… b, for each of the problem's functions.
  [[nodiscard]] Matrix solve(const LinearProblem& problem) const;
  // The plane, w… b, that is positive on some rows of x and negative on others. With `even`, the
  // two sides weigh the same. If a side is empty, the plane is a constant.
  [[nodiscard]] Row separate(const Matrix& x, std::span<const float> weights,
                             std::span<const std::uint32_t> positive,
                             std::span<const std::uint32_t> negative, bool even = false) const;
  // What turns the values of such planes into log-odds, roughly.
  [[nodiscard]] float sharpness() const;

  // The method with each metric and each strength of regularisation worth trying.
  static Candidates candidates(const Method& method, const Settings& settings);
  // The rough cost of solve(), in nanoseconds.
  static double work(const Shape& shape, const Settings& settings);

  static constexpr std::array parameters{&param::rule, &param::regularize};

 private:
  [[nodiscard]] Matrix solve_smooth(const LinearProblem& problem, Rule rule, float penalty) const;
  [[nodiscard]] Matrix solve_perceptron(const LinearProblem& problem) const;

  Rule rule_;
  float variance_;
  float penalty_;
  unsigned seed_;
  const Stop& stop_;
};

}  // namespace discern
