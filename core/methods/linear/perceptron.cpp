#include "core/methods/linear/perceptron.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "core/methods/linear/perceptron_rule.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

std::optional<Index> rival_of(const LinearProblem& problem, const Matrix& planes, Index row) {
  return rival_class(planes.rows(), problem.classes[row], [&](Index function) {
    return simd::kernels().dot(planes.row(function).data(), problem.x.row(row).data(),
                               planes.cols());
  });
}

}  // namespace

float weighted_errors(const LinearProblem& problem, const Matrix& planes, const Stop& stop) {
  float errors = 0;
  for (Index row = 0; row < problem.x.rows(); ++row) {
    stop.check();
    if (rival_of(problem, planes, row)) errors += problem.weights[row];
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
      const std::optional<Index> rival = rival_of(problem, planes, row);
      if (!rival) continue;
      correct_planes(planes, problem.classes[row], *rival,
                     problem.weights[row] * problem.x.row(row));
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
