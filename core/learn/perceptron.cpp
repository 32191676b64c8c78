#include "core/learn/perceptron.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// The class whose function is the largest, if that is not the row's own alone.
std::optional<Index> usurper(const LinearProblem& problem, const Matrix& planes, Index row) {
  const auto value = [&](Index function) {
    return simd::kernels().dot(planes.row(function).data(), problem.x.row(row).data(),
                               planes.cols());
  };
  const Index truth = problem.classes[row];
  if (planes.rows() == 1) {
    return (truth == 0 ? value(0) : -value(0)) > 0 ? std::nullopt : std::optional(1 - truth);
  }
  std::optional<Index> rival;
  float largest = value(truth);
  for (Index c = 0; c < planes.rows(); ++c) {
    if (const float other = value(c); c != truth && other >= largest) {
      largest = other;
      rival = c;
    }
  }
  return rival;
}

}  // namespace

float weighted_errors(const LinearProblem& problem, const Matrix& planes, const Stop& stop) {
  float errors = 0;
  for (Index row = 0; row < problem.x.rows(); ++row) {
    stop.check();
    if (usurper(problem, planes, row)) errors += problem.weights[row];
  }
  return errors;
}

Matrix train_perceptron(const LinearProblem& problem, std::size_t most_passes, std::mt19937& random,
                        const Stop& stop) {
  Matrix planes = Matrix::Zero(problem.functions(), problem.x.cols());
  Matrix sum = planes;
  Matrix best = planes;
  float fewest = HUGE_VALF;
  std::vector<Index> order(problem.x.rows());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t pass = 0; pass < most_passes && fewest > 0; ++pass) {
    std::shuffle(order.begin(), order.end(), random);
    for (const Index row : order) {
      stop.check();
      const std::optional<Index> rival = usurper(problem, planes, row);
      if (!rival) continue;
      const float step = problem.weights[row];
      const Index truth = problem.classes[row];
      if (truth < planes.rows()) planes.row(truth) += step * problem.x.row(row);
      if (*rival < planes.rows()) planes.row(*rival) -= step * problem.x.row(row);
    }
    // Where classes overlap the weights never settle, and their mean is often better than any.
    sum += planes;
    for (const Matrix* tried : {&planes, &sum}) {
      if (const float errors = weighted_errors(problem, *tried, stop); errors < fewest) {
        fewest = errors;
        best = *tried;
      }
    }
  }
  return best;
}

}  // namespace discern
