#include <random>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {

TEST_CASE("strict pairwise is undecided where the classes beat each other in a ring") {
  Box box("discern.pairwise -strict 1");
  // d_ab = -x - y + 5, d_ac = -x + 3, d_bc = -x + y
  box.send("plane a b -1 -1 5, plane a c -1 0 3, plane b c -1 1 0");
  CHECK(box.send("0 0, 3 5, 4 3").answer() == "a, b, c");
  CHECK(box.send("2.8 2.5").answer() == "ambiguous");  // b beats a, c beats b, a beats c
  CHECK(box.send("1 4").answer() == "ambiguous");      // d_ab is exactly 0
  // One vote each; a loses by 0.3, b by 0.3 and c by only 0.2.
  CHECK(box.send("strict 0, 2.8 2.5").answer() == "c");
}

TEST_CASE("the most votes win where no class beats all others") {
  Box box("discern.pairwise");
  // d loses badly to a, but beats b and c; each of the others wins once or loses more.
  box.send("plane a d 0 9, plane d b 0 1, plane d c 0 1, plane d e 0 1, plane b a 0 1");
  box.send("plane c a 0 1, plane a e 0 1, plane b c 0 1, plane e b 0 1, plane c e 0 1");
  CHECK(box.send("0").answer() == "d");
  CHECK(box.send("strict 1, 0").answer() == "ambiguous");
}

TEST_CASE("a plane given the other way round is the same plane") {
  Box box("discern.pairwise");
  box.send("plane a b 1 0, plane b a 2 -4");
  CHECK(box.send("planes").report_text("plane") == "plane a b -2 4");
  check_refusal(box.send("plane a a 1 0"), "two different classes");
}

TEST_CASE("given d_ij = d_i - d_j, pairwise decides exactly as the linear machine") {
  std::mt19937 random(4);
  const auto small = [&] { return static_cast<int>(random() % 9) - 4; };  // so that ties occur
  std::array<std::array<int, 3>, 6> weights{};
  Box linear("discern.linear -strict 1");
  Box pairwise("discern.pairwise -strict 1");
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::array<int, 3>& own = weights[i] = {small(), small(), small()};
    linear.send(text("plane ", i, " ", own[0], " ", own[1], " ", own[2]));
    for (std::size_t j = 0; j < i; ++j) {
      pairwise.send(text("plane ", i, " ", j, " ", own[0] - weights[j][0], " ",
                         own[1] - weights[j][1], " ", own[2] - weights[j][2]));
    }
  }
  int ties = 0;
  for (int round = 0; round < 300; ++round) {
    const std::string point = text(small(), " ", small());
    const Reply expected = linear.send(point);
    const Reply got = pairwise.send(point);
    REQUIRE(got.answer() == expected.answer());
    if (got.answer() == "ambiguous") {
      ++ties;
    } else {
      CHECK(got.confidence() == doctest::Approx(expected.confidence()));
    }
  }
  CHECK(ties > 0);
}

TEST_CASE("the strict rule evaluates at most 2(M - 1) of the M(M - 1)/2 planes") {
  Box box("discern.pairwise -strict 1 -regularize 1 -scale standard");
  box.add(draw({.classes = 12, .per_class = 2}));
  const Reply status = box.send("wait, status");
  CHECK(status.figure("status planes") == 66);
  CHECK(status.figure("status cost") <= 22);
}

}  // namespace discern::testing
