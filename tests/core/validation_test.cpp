#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "core/training/calibration.hpp"
#include "core/training/folds.hpp"
#include "tests/core/fixtures.hpp"

namespace discern::test {
namespace {

// One class for each list of take lengths.
TrainingSet set_of_takes(const std::vector<std::vector<int>>& lengths) {
  Dataset examples;
  for (std::size_t c = 0; c < lengths.size(); ++c) {
    for (const int length : lengths[c]) {
      const std::vector<Real> features{static_cast<Real>(examples.size())};
      const ExampleId take = examples.add(static_cast<Real>(c), features);
      for (int i = 1; i < length; ++i) examples.add(static_cast<Real>(c), features, take);
    }
  }
  return {examples, true, Cleaning::none, Stop()};
}

}  // namespace

TEST_CASE("folds keep takes whole, hold each row out once, and always keep every class") {
  const TrainingSet set = set_of_takes({{10, 10, 10, 10, 10}, {30, 5}, {1, 1}, {1}});
  std::size_t held_out = 0;
  for (const Fold& fold : make_folds(set, 4)) {
    std::set<ExampleId> kept_takes;
    std::set<std::int32_t> kept_classes;
    for (const std::uint32_t row : fold.kept) {
      kept_takes.insert(set.takes[row]);
      kept_classes.insert(set.classes[row]);
    }
    CHECK(kept_classes.size() == 4);
    for (const std::uint32_t row : fold.held_out) CHECK_FALSE(kept_takes.contains(set.takes[row]));
    held_out += fold.held_out.size();
  }
  CHECK(held_out == set.size() - 1);
}

TEST_CASE("a class that is one take is cut into contiguous runs") {
  const std::vector<Fold> folds = make_folds(set_of_takes({{100}}), 4);
  REQUIRE(folds.size() == 4);
  for (const Fold& fold : folds) {
    CHECK(fold.held_out.size() == 25);
    CHECK(fold.held_out.back() - fold.held_out.front() == 24);
  }
}

TEST_CASE("calibration undoes evidence that is five times too sure") {
  std::mt19937 random(3);
  HeldOut held_out(2);
  for (int i = 0; i < 4000; ++i) {
    simd::Buffer evidence = random_floats(random, 2);
    std::bernoulli_distribution is_second(1 / (1 + std::exp(evidence[0] - evidence[1])));
    held_out.add(evidence.data(), 5, is_second(random) ? 1 : 0, 1);
  }
  held_out.calibrate(Stop());
  CHECK(held_out.factor() > 0.17F);
  CHECK(held_out.factor() < 0.23F);
}

}  // namespace discern::test
