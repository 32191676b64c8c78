#include <doctest/doctest.h>

#include "core/methods/linear/linear_solver.hpp"
#include "tests/core/fixtures.hpp"

namespace discern::test {

TEST_CASE("the gradient of each linear loss matches finite differences") {
  for (const std::size_t classes : {2, 4}) {
    const TrainingSet set(blobs(classes, 6, 3, 1, 1), true, Cleaning::none, Stop());
    const Matrix x = Metric(set, Scale::off, Stop()).apply(as_matrix(set.x), Stop(), 1);
    const LinearProblem problem{x, set.classes, set.weights, static_cast<Index>(classes)};
    std::mt19937 random(2);
    const simd::Buffer start = random_floats(random, 16);
    for (const Rule rule : {Rule::logistic, Rule::margin, Rule::leastsquares}) {
      Matrix planes = Eigen::Map<const Matrix>(start.data(), problem.functions(), 4);
      Matrix gradient;
      Matrix unused;
      const Stop stop;
      LinearLoss loss(x, rule, 0.7F, stop);
      loss.aim_at(problem);
      loss.evaluate(planes, gradient);
      for (Index i = 0; i < planes.size(); ++i) {
        const auto loss_at = [&](float offset) {
          Matrix moved = planes;
          moved.data()[i] += offset;
          return loss.evaluate(moved, unused);
        };
        const double slope = (loss_at(0.01F) - loss_at(-0.01F)) / 0.02;
        CHECK(gradient.data()[i] == doctest::Approx(slope).epsilon(0.02));
      }
    }
  }
}

TEST_CASE("whitening makes a stretched, slanted class round") {
  std::mt19937 random(5);
  Dataset examples;
  for (int i = 0; i < 2000; ++i) {
    const simd::Buffer noise = random_floats(random, 2);
    const auto side = static_cast<Real>(i % 2);
    examples.add(side, std::vector<Real>{1000 * noise[0], noise[0] + 0.5F * noise[1] + side});
  }
  const TrainingSet set(examples, true, Cleaning::none, Stop());
  const Matrix mapped = Metric(set, Scale::whiten, Stop()).apply(as_matrix(set.x), Stop());
  const Matrix means = group_means(mapped, set.classes, 2).cast<float>();
  const Matrix within = scatter(mapped, means, set.classes, {}, Stop());
  CHECK(within(1, 1) / within(0, 0) == doctest::Approx(1).epsilon(0.02));
  CHECK(std::abs(within(0, 1)) < 0.02 * within(0, 0));
}

}  // namespace discern::test
