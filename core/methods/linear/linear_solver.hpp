#pragma once

#include "core/methods/linear/descent.hpp"
#include "core/methods/method.hpp"
#include "core/methods/preparation/metric.hpp"

namespace discern {

// Fits planes by the `rule` and `regularize` of some settings, in a metric's space.
class LinearSolver {
 public:
  LinearSolver(const Settings& settings, const Metric& metric, const Stop& stop);

  // A row, w… b, for each of the problem's functions.
  [[nodiscard]] Matrix solve(const LinearProblem& problem) const;
  // The plane, w… b, that is positive on some rows of x and negative on others. If a side is empty,
  // the plane is a constant.
  [[nodiscard]] Row separate(const Matrix& x, std::span<const float> weights,
                             std::span<const std::uint32_t> positive,
                             std::span<const std::uint32_t> negative) const;
  // Such a plane for each column of `signs`, which gives each class's side, or 0 for neither. The
  // two sides weigh the same. x holds the set's rows.
  [[nodiscard]] Matrix split(const Matrix& x, const TrainingSet& set,
                             const Grid<std::int8_t>& signs) const;
  // What turns the values of such planes into log-odds, roughly.
  [[nodiscard]] float sharpness() const;

  // The method with each metric and each strength of regularisation worth trying.
  static Candidates candidates(const Method& method, const Settings& settings);
  // The rough cost of solve(), in nanoseconds.
  static double work(const Shape& shape, const Settings& settings);

  static constexpr std::array parameters{&param::rule, &param::regularize};

 private:
  [[nodiscard]] Descent descent_on(const MatrixRef& x) const;
  [[nodiscard]] Matrix solve(const LinearProblem& problem, Descent& descent) const;
  [[nodiscard]] Matrix solve_perceptron(const LinearProblem& problem, Matrix separating) const;

  Rule rule_;
  float variance_;
  float penalty_;
  unsigned seed_;
  const Stop& stop_;
};

}  // namespace discern
