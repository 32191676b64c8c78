// Training sets that musicians really make, and that textbook formulas divide by zero on.
#include <random>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

void for_each_scale(const std::string& object, const std::function<void(Box&)>& test) {
  for (const std::string scale : {"auto", "standard", "whiten", "off"}) {
    CAPTURE(scale);
    Box box(text(object, " -scale ", scale));
    test(box);
  }
}

void check_answer(Box& box, const std::string& list, const std::string& label) {
  const Reply reply = box.send(list);
  INFO(list, " gave ", reply.transcript());
  REQUIRE(reply.answer() == label);
  CHECK(reply.confidence() > 0);
  CHECK(reply.confidence() <= 1);
}

}  // namespace

CLASSIFIER_TEST("one example per class is enough") {
  for_each_scale(object, [](Box& box) {
    box.send("add a 0 0, add b 4 0, add c 0 4, add d 4 4, wait");
    check_answer(box, "0.5 0.5", "a");
    check_answer(box, "3.5 0.5", "b");
    check_answer(box, "0.5 3.5", "c");
    check_answer(box, "3.5 3.5", "d");
  });
}

CLASSIFIER_TEST("a single class is always the answer") {
  for_each_scale(object, [](Box& box) {
    box.send("add only 1 2, wait");
    check_answer(box, "-50 9", "only");
    box.send("add only 2 3, add only 0 5, wait");
    check_answer(box, "-50 9", "only");
  });
}

CLASSIFIER_TEST("a feature that was constant does no harm, even when it moves later") {
  for_each_scale(object, [](Box& box) {
    box.send("add a 0.1 0 0, add a 0.1 1 0, add a 0.1 2 0");
    box.send("add b 0.1 8 0, add b 0.1 9 0, add b 0.1 10 0, wait");
    check_answer(box, "0.1 1.5 0", "a");
    check_answer(box, "0.6 1.5 -1", "a");
    check_answer(box, "0.6 8.5 -1", "b");
  });
}

CLASSIFIER_TEST("a feature that is constant within each class tells the classes apart") {
  for_each_scale(object, [](Box& box) {
    box.send("add off 0, add off 0, add off 0, add on 1, add on 1, add on 1, wait");
    check_answer(box, "0.1", "off");
    check_answer(box, "0.9", "on");
  });
}

CLASSIFIER_TEST("identical examples under two labels give an even chance") {
  for_each_scale(object, [](Box& box) {
    box.send("add a 1 1, add b 1 1, wait");
    CHECK(box.send("1 1").confidence() == doctest::Approx(0.5).epsilon(0.01));
  });
}

CLASSIFIER_TEST("more features than examples is fine") {
  for_each_scale(object, [](Box& box) {
    box.add(draw({.classes = 3, .per_class = 3, .features = 40, .spacing = 100}));
    box.send("wait");
    // Z-scoring makes the three features that matter no louder than the noise in the others.
    CHECK(score(box, draw({.classes = 3, .per_class = 3, .features = 40, .spacing = 100})).right ==
          9);
  });
}

CLASSIFIER_TEST("features such as 1000000.5 keep their meaning") {
  for_each_scale(object, [](Box& box) {
    box.send("add a 1000000 5, add a 1000000.125 5, add b 1000000.5 5, add b 1000000.625 5, wait");
    check_answer(box, "1000000.1875 5", "a");
    check_answer(box, "1000000.4375 5", "b");
  });
}

CLASSIFIER_TEST("very large and very small features work") {
  for_each_scale(object, [](Box& box) {
    box.send("add a -1e+14, add a -9e+13, add b 9e+13, add b 1e+14, wait");
    check_answer(box, "-8e+13", "a");
    check_answer(box, "8e+13", "b");
  });
  Box box(object);
  box.send("add a 1e-12, add a 2e-12, add b 8e-12, add b 9e-12, wait");
  check_answer(box, "3e-12", "a");
  check_answer(box, "7e-12", "b");
  // So far out that some methods overflow. They must say so, and send no NaN.
  const Reply huge = box.send("1e+14");
  CHECK((huge.answer() == "far" || huge.confidence() <= 1));
}

CLASSIFIER_TEST("hertz that mean nothing do not drown a value from 0 to 1 that does") {
  std::mt19937 random(1);
  const auto draw_hits = [&random](int count) {
    std::uniform_real_distribution<Real> unit;
    Table hits;
    for (int hit = 0; hit < count; ++hit) {
      const auto label = static_cast<Real>(hit % 2);
      hits.add(label, std::vector{100 + 5000 * unit(random), 0.8F * label + 0.2F * unit(random)});
    }
    return hits;
  };
  Box box(object);
  box.add(draw_hits(12));
  box.send("wait");
  CHECK(score(box, draw_hits(50)).right == 50);
}

CLASSIFIER_TEST("unscaled features at the limit of 1e15 are told apart") {
  Box box(object + " -scale off");
  box.send("add a 9e14 -9e14, add b -9e14 9e14, wait");
  CHECK(box.send("9e14 -9e14, -9e14 9e14").answer() == "a, b");
}

}  // namespace discern::testing
