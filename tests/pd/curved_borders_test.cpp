// .proto, .piecewise, .potential, .forest and [discern].
#include <cmath>
#include <numbers>
#include <random>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

enum class Border { exclusive_or, rings, spirals };

// Two classes, each taught in one sweep along its shape.
Table trace(Border figure, int each, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> noise(0, 0.03);
  constexpr double pi = std::numbers::pi;
  Table table;
  for (int side = 0; side < 2; ++side) {
    for (int i = 0; i < each; ++i) {
      const double along = (i + 0.5) / each;
      double radius = 1;
      double angle = pi / 4 + pi * (side / 2.0 + (along < 0.5 ? 0 : 1));
      if (figure == Border::rings) {
        radius = 0.5 + 0.5 * side;
        angle = 2 * pi * along;
      } else if (figure == Border::spirals) {
        radius = 0.3 + 1.2 * along;
        angle = 3 * pi * along + pi * side;
      }
      table.add(static_cast<Real>(side),
                std::array{static_cast<Real>(radius * std::cos(angle) + noise(random)),
                           static_cast<Real>(radius * std::sin(angle) + noise(random))});
    }
  }
  return table;
}

}  // namespace

TEST_CASE("XOR, rings and spirals are learnt at default settings") {
  for (const std::string object :
       {"discern", "discern.proto", "discern.piecewise", "discern.potential", "discern.forest"}) {
    for (const Border figure : {Border::exclusive_or, Border::rings, Border::spirals}) {
      INFO(object, " on figure ", static_cast<int>(figure));
      Box box(object);
      box.add(trace(figure, 60, 1));
      box.send("wait");
      CHECK(score(box, trace(figure, 100, 2)).percent >= 98);
    }
    Box box(object);
    box.send("add a 0 0, add a 1 1, add b 0 1, add b 1 0");
    CHECK(box.send("0 0, 1 1, 0 1, 1 0").answer() == "a, a, b, b");
  }
}

TEST_CASE("two prototypes for each of two classes give the borders that geometry predicts") {
  Box box("discern.proto -strict 1");
  box.send("prototype a 0 0 0, prototype a 1 4 4, prototype b 0 4 0, prototype b 1 0 4");
  // The bisectors are x = 2 and y = 2.
  CHECK(box.send("1.9 -9, 2 -9, 2.1 -9").answer() == "a, ambiguous, b");
  CHECK(box.send("9 1.9, 9 2, 9 2.1").answer() == "b, ambiguous, a");
  CHECK(box.send("planes").report_text("plane") ==
        "plane a 0 0 0 0, plane a 1 8 8 -32, plane b 0 8 0 -16, plane b 1 0 8 -16");
  CHECK(box.send("prototype a 1 6 4, prototypes").report("prototype a 1").text() ==
        "prototype a 1 6 4");
  CHECK(box.send("2.9 4, 3.1 4").answer() == "b, a");
}

TEST_CASE("free planes set by hand answer with the largest, or with soft 1 with the largest sum") {
  const std::string planes = "plane a 0 0 1, plane b 0 1 0, plane b 7 1 0";
  Box hard("discern.piecewise");
  CHECK(hard.send(planes + ", 0.9, 1.1").answer() == "a, b");
  Box soft("discern.piecewise -soft 1");
  CHECK(soft.send(planes + ", 0.3, 0.32").answer() == "a, b");  // 2 e^x = e at x = 1 - log 2
  CHECK(soft.send("planes").report_text("plane") == planes);
}

TEST_CASE(
    "learnt prototypes are in the input's units, and placing one where it is changes nothing") {
  Box box("discern.proto -count 2");
  box.add(draw({.classes = 2, .per_class = 20, .features = 2}));
  const std::vector<Message> prototypes = box.send("wait, prototypes").reports("prototype");
  REQUIRE(prototypes.size() == 4);
  const std::vector<Message> before = box.send("planes").reports("plane");
  for (const Message& prototype : prototypes) {
    const auto own_axis = static_cast<std::size_t>(prototype.number(0));
    CHECK(std::abs(prototype.number(2 + own_axis) - 12) < 5);
    CHECK(std::abs(prototype.number(3 - own_axis)) < 5);
    box.send(prototype);
  }
  const std::vector<Message> after = box.send("planes").reports("plane");
  for (std::size_t i = 0; i < 12; ++i) {
    CHECK(after[i / 3].number(2 + i % 3) ==
          doctest::Approx(before[i / 3].number(2 + i % 3)).epsilon(1e-3));
  }
}

TEST_CASE("piecewise drops the planes that it does not need, and proto keeps its count") {
  const auto planes = [](const std::string& object) {
    Box box(object + " -count 5");
    box.add(draw({.per_class = 30}));
    return box.send("wait, status").figure("status planes");
  };
  CHECK(planes("discern.proto") == 15);
  CHECK(planes("discern.piecewise") <= 6);
}

TEST_CASE("count caps the potential's centres") {
  Box box("discern.potential -count 10");
  box.add(draw({.per_class = 30}));
  CHECK(box.send("wait, status").figure("status planes") <= 10 + 3);
  CHECK(score(box, draw({.seed = 2})).percent == 100);
}

TEST_CASE("far from every centre, the potential still names the nearest class") {
  Box box("discern.potential");
  CHECK(box.send("add low 0, add high 1, -50, 50").answer() == "low, high");
}

TEST_CASE("discern names its members, and a pinned method answers as its own object") {
  const Table examples = draw({.spacing = 2});
  Box box("discern");
  box.add(examples);
  CHECK(box.send("wait, status").report("status method").atoms.size() > 2);
  Box own("discern.tree");
  own.add(examples);
  own.send("wait");
  CHECK(box.send("method tree, wait, status").report("status method").text() ==
        "status method tree");
  CHECK(box.classify(examples).transcript() == own.classify(examples).transcript());
}

CLASSIFIER_TEST("recording one class thirty times longer leaves the border where it was") {
  // Two classes three deviations apart, so the true border is halfway.
  std::mt19937 random(6);
  std::normal_distribution<Real> noise;
  Table examples;
  for (int i = 0; i < 31 * 40; ++i) {
    const Real side = i < 40 ? 1 : -1;
    examples.add(side, std::array{side * Real{1.5} + noise(random), noise(random)});
  }
  Table across;
  for (int step = 0; step < 600; ++step)
    across.add(Real{1}, std::array{static_cast<Real>(step - 300) / 100, noise(random)});
  Box box(object);
  box.add(examples);
  box.send("wait");
  // Learning the class sizes would move it by log(30) / 3 = 1.13.
  CHECK(std::abs(score(box, across).right - 300) / 100.0 < 0.4);
}

}  // namespace discern::testing
