#include "core/methods/prototypes/prototypes.hpp"

#include <doctest/doctest.h>

#include "tests/core/fixtures.hpp"

namespace discern::test {
namespace {

Matrix random_matrix(std::mt19937& random, Index rows, Index columns) {
  return 0.5F *
         Eigen::Map<const Matrix>(random_floats(random, rows * columns).data(), rows, columns);
}

// Straight from the definition, with every prototype in the softmax.
double plain_loss(const Prototypes& model, const Matrix& u, std::span<const std::int32_t> classes) {
  double loss = 0;
  for (Index i = 0; i < u.rows(); ++i) {
    double own = 0;
    double all = 0;
    for (Index p = 0; p < model.points.rows(); ++p) {
      double distance = 0;
      for (Index f = 0; f < u.cols(); ++f) {
        distance += std::pow(double{model.mixing.row(f).dot(u.row(i))} - model.points(p, f), 2);
      }
      const double term = std::exp(model.offsets(0, p) - model.temper * distance);
      all += term;
      if (p >= model.starts[classes[i]] && p < model.starts[classes[i] + 1]) own += term;
    }
    loss += std::log(all / own);
  }
  return loss / static_cast<double>(u.rows());
}

}  // namespace

TEST_CASE("the prototypes' loss matches its definition, and its gradient finite differences") {
  std::mt19937 random(8);
  Prototypes model{random_matrix(random, 3, 3),
                   random_matrix(random, 6, 3),
                   random_matrix(random, 1, 6),
                   {0, 1, 4, 6},
                   0.7F};
  const Matrix u = random_matrix(random, 9, 3);
  const std::vector<std::int32_t> classes{0, 1, 2, 0, 1, 2, 0, 1, 1};
  Prototypes gradient;
  CHECK(prototype_loss(model, u, classes, gradient) ==
        doctest::Approx(plain_loss(model, u, classes)).epsilon(1e-4));
  for (Matrix Prototypes::*part :
       {&Prototypes::mixing, &Prototypes::points, &Prototypes::offsets}) {
    for (Index i = 0; i < (model.*part).size(); ++i) {
      const auto loss_at = [&](float offset) {
        Prototypes moved = model;
        (moved.*part).data()[i] += offset;
        return plain_loss(moved, u, classes);
      };
      CHECK(std::abs((gradient.*part).data()[i] - (loss_at(0.01F) - loss_at(-0.01F)) / 0.02) <
            1e-4);
    }
  }
}

TEST_CASE("a positive system wider than one panel is solved") {
  std::mt19937 random(9);
  const Matrix root = random_matrix(random, 110, 220);
  const Matrix system = times_transposed(root, root);
  const Matrix solution = random_matrix(random, 20, 110);
  const Matrix found = solve_positive(system, times_transposed(system, solution), Stop());
  CHECK((found - solution.transpose()).cwiseAbs().maxCoeff() < 1e-3);
}

}  // namespace discern::test
