// The four rules of [discern.linear], and `step`.
#include <cmath>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

// d_b - d_a, for classes a and b on one feature.
struct Discriminant {
  double slope;
  double border;
};

Discriminant fit_on_a_line(const std::string& rule, const std::string& examples) {
  Box box("discern.linear -scale off -balance 0 -regularize 0.0001 -rule " + rule);
  const Reply reply = box.send(examples + ", wait, planes");
  const Message a = reply.report("plane a");
  const Message b = reply.report("plane b");
  const double slope = b.number(1) - a.number(1);
  return {slope, (a.number(2) - b.number(2)) / slope};
}

constexpr const char* lopsided_line = "add a 0, add a 1, add b 3, add b 4, add b 8";

}  // namespace

TEST_CASE("every rule separates classes that lie apart") {
  for (const std::string rule : {"logistic", "margin", "perceptron", "leastsquares"}) {
    CAPTURE(rule);
    Box box("discern.linear -rule " + rule);
    const Table examples = draw({.classes = 4, .per_class = 15});
    box.add(examples);
    box.send("wait");
    CHECK(score(box, examples).right == 60);
    CHECK(score(box, draw({.classes = 4, .per_class = 25, .seed = 2})).right >= 95);
  }
}

TEST_CASE("every rule copes with one class, one example per class and a constant feature") {
  for (const std::string rule : {"logistic", "margin", "perceptron", "leastsquares"}) {
    CAPTURE(rule);
    Box box("discern.linear -rule " + rule);
    CHECK(box.send("add a 5 1 0, wait, 5 0 0").answer() == "a");
    CHECK(box.send("add b 5 0 1, add c 5 0 0, wait, 5 1 0, 5 0 1, 5 0 0").answer() == "a, b, c");
  }
}

TEST_CASE("the logistic rule finds the log odds") {
  // The odds of b are 1:3 at 0 and 3:1 at 1.
  const Discriminant fit = fit_on_a_line(
      "logistic", "add a 0, add a 0, add a 0, add a 1, add b 0, add b 1, add b 1, add b 1");
  CHECK(fit.slope == doctest::Approx(2 * std::log(3)).epsilon(0.01));
  CHECK(fit.border == doctest::Approx(0.5).epsilon(0.01));
}

TEST_CASE("the margin rule puts the border midway between the nearest examples") {
  CHECK(fit_on_a_line("margin", lopsided_line).border == doctest::Approx(2).epsilon(0.01));
}

TEST_CASE("least squares puts the border where the regression line crosses zero") {
  // Targets of -1 and 1: the means are 3.2 and 0.2, Sxy is 10.8 and Sxx is 38.8.
  CHECK(fit_on_a_line("leastsquares", lopsided_line).border ==
        doctest::Approx(3.2 - 0.2 * 38.8 / 10.8).epsilon(0.001));
}

TEST_CASE("the perceptron reaches no errors across a narrow gap") {
  Box box("discern.linear -rule perceptron");
  box.send("add a 0, add a 1, add a 2, add b 2.2, add b 9, add b 10, add b 11, wait");
  CHECK(box.send("0, 1, 2, 2.2, 9, 10, 11").answer() == "a, a, a, b, b, b, b");
}

TEST_CASE("the perceptron keeps its best weights where no plane separates the classes") {
  Box box("discern.linear -rule perceptron -balance 0");
  box.send(
      "add a 0, add a 1, add a 2, add a 3, add b 6, add b 7, add b 8, add b 9, add a 10, wait");
  CHECK(box.send("0, 1, 2, 3, 6, 7, 8, 9").answer() == "a, a, a, a, b, b, b, b");
}

TEST_CASE("stronger regularisation gives smaller weights") {
  Box box("discern.linear -regularize 0.01");
  teach_drums(box);
  const double weak = box.send("planes").report("plane kick").number(1);
  const double strong = box.send("regularize 10, wait, planes").report("plane kick").number(1);
  CHECK(strong > 0);
  CHECK(strong < weak / 2);
}

TEST_CASE(
    "step adds the misclassified example to its class's plane and takes it from the rival's") {
  Box box("discern.linear -scale off -autotrain 0");
  box.send("add a 2 0, add b 1 1");
  // From zeros, example 0 is a tie. Then example 1 has d_a = 3 and d_b = -3.
  CHECK(box.send("step, planes").from(Outlet::report) ==
        "corrected 0, plane a 2 0 1, plane b -2 0 -1");
  CHECK(box.send("step, planes").from(Outlet::report) ==
        "corrected 1, plane a 1 -1 0, plane b -1 1 0");
  // Example 1 now lies on the border, which is not good enough.
  CHECK(box.send("step").transcript() == "4: corrected 1");
}

TEST_CASE("step starts from planes set by hand") {
  Box box("discern.linear -scale off");
  box.send("add a 1, add b -1, plane a 1 5, plane b 0 0");
  CHECK(box.send("step, planes").from(Outlet::report) == "corrected 1, plane a 2 4, plane b -1 1");
}

TEST_CASE("steps converge on separable classes, and then change nothing") {
  Box box("discern.linear -autotrain 0");
  const Table examples = draw({});
  box.add(examples);
  int steps = 0;
  while (box.send("step").reports("converged").empty()) REQUIRE(++steps < 1000);
  CHECK(score(box, examples).right == 30);
  const std::string planes = box.send("planes").transcript();
  CHECK(box.send("step, planes").transcript() == "4: converged, " + planes);
}

TEST_CASE("step without examples is refused") {
  Box box("discern.linear");
  check_refusal(box.send("step"), "example");
}

}  // namespace discern::testing
