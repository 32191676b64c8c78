// reject, minconfidence, hold, onchange, blend and evaluate.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "tests/common/data_sets.hpp"
#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {

CLASSIFIER_TEST(
    "reject 0.05 turns away about one genuine input in twenty, and all of a strange kind") {
  Box box(object);
  box.add(draw({.per_class = 150}));
  box.send("wait, reject 0.05, wait");
  const std::string reasons =
      box.classify(draw({.per_class = 400, .seed = 2})).from(Outlet::reason);
  const auto turned_away = std::ranges::count(reasons, 'f');
  CHECK(turned_away >= 36);
  CHECK(turned_away <= 96);
  CHECK(box.send("0 0 0 12, reject 0, 12 0 0 12").answer() == "far, 0");
}

TEST_CASE("reject works from one example per class") {
  Box box("discern -reject 0.05");
  CHECK(box.send("add a 0 0, add b 1 1, 0.05 0, 1 0.95, 5 -5").answer() == "a, b, far");
}

TEST_CASE("reject lets the next take pass after one example or one take per class") {
  // Two draws from one class lie 5.7 apart, and from two classes only a little further.
  const Table firsts = draw({.classes = 4, .per_class = 1, .features = 16, .spacing = 3});
  const Table next = draw({.classes = 4, .per_class = 50, .features = 16, .spacing = 3, .seed = 2});
  for (const int frames : {1, 60}) {
    Box box("discern.mindist -reject 0.05");
    std::mt19937 random(1);
    std::normal_distribution<Real> step(0, 0.02F);
    for (std::size_t row = 0; row < firsts.size(); ++row) {
      std::vector<Real> frame(firsts.features(row).begin(), firsts.features(row).end());
      box.send(text("record ", to_text(firsts.label(row))));
      for (int i = 0; i < frames; ++i) {
        for (Real& value : frame) value += step(random);
        box.send(list_message(frame));
      }
    }
    box.send("stop, wait");
    CHECK(std::ranges::count(box.classify(next).from(Outlet::reason), 'f') <= 30);
    CHECK(box.send(list_message(std::vector<Real>(16, -30))).answer() == "far");
  }
}

TEST_CASE("reject works from one example in all, whatever its units") {
  for (const double unit : {0.001, 1.0, 1000.0}) {
    Box box("discern -reject 0.05");
    box.send(text("add a ", 3 * unit, " ", 4 * unit, ", wait"));
    CHECK(box.send(text(3.5 * unit, " ", 3.5 * unit, ", ", 30 * unit, " 0, 0 0")).answer() ==
          "a, far, far");
  }
}

TEST_CASE("a class of one example is taken to vary as the other classes do") {
  Box box("discern.mindist -reject 0.05");
  for (int i = 0; i <= 100; ++i) box.send(text("add a ", i * 37 % 101 / 100.0));
  CHECK(box.send("add b 10, wait, 10.4, 6, 14").answer() == "b, far, far");
}

TEST_CASE("reject turns away a list of zeros, unless one was taught") {
  // Each feature in turn is 1 or -1. Zero is nearer to every example than they are to each other.
  Box box("discern.mindist -reject 0.05");
  for (std::size_t i = 0; i < 20; ++i) {
    std::vector<Real> features(10);
    features[i / 2] = i % 2 == 0 ? 1 : -1;
    box.send(add_message(Label(i < 10 ? "a" : "b"), features));
  }
  CHECK(box.send("wait, 0 0 0 0 0 0 0 0 0 0").answer() == "far");
  CHECK(box.send("add a 0 0 0 0 0 0 0 0 0 0, wait, 0 0 0 0 0 0 0 0 0 0").answer() != "far");
}

TEST_CASE("reject turns away the zeros of a lost hand" * doctest::skip(!have_data_sets())) {
  const Table hands = data_set("hands").train();
  Box box("discern.mindist");
  box.add(hands);
  for (const double fraction : {0.2, 0.01}) {
    box.send(text("reject ", fraction, ", wait"));
    CHECK(box.send(list_message(std::vector<Real>(hands.width()))).answer() == "far");
  }
}

TEST_CASE("minconfidence says ambiguous below it") {
  Box box("discern.linear -minconfidence 0.9");
  // The odds are e^x, which is 9 to 1 at x = 2.197.
  CHECK(box.send("plane a 1 0, plane b 0 0, 2.2, 2.19, -2.2").answer() == "a, ambiguous, b");
}

TEST_CASE("hold lets the old answer stand, at its present confidence, until enough lists agree") {
  Box box("discern.linear -hold 3 -strict 1");
  box.send("plane a 1 0, plane b 0 0");
  CHECK(box.send("1, -1, -1, 1, -1, 0, -1, -1, probe 1, -1, 0, 0, 0").answer() ==
        "a, a, a, a, a, a, a, a, b, b, b, ambiguous");
  box.send("1, 1, 1");
  CHECK(box.send("-1").confidence() == doctest::Approx(1 / (1 + std::exp(1))));
  CHECK(box.send("remove a, 1").answer() == "ambiguous");
}

TEST_CASE("onchange answers once for each change, and scores still follow every list") {
  Box box("discern.linear -onchange 1 -strict 1 -scores 1");
  CHECK(box.send("1, 1").answer() == "untrained");
  const Reply reply = box.send("plane a 1 0, plane b 0 0, 1, 2, 0, 0, -1, -1, relabel b c, -1");
  CHECK(reply.answer() == "a, ambiguous, b, c");
  CHECK(reply.reports("scores").size() == 7);
}

CLASSIFIER_TEST("blend follows a walk between neighbouring centres, however far apart") {
  for (const int apart : {4, 4000}) {
    Box box(object + " -blend 1");
    // The corners of a square, and one more class in line with its first side.
    const std::array<std::pair<int, int>, 5> centres{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {2, 0}}};
    for (std::size_t c = 0; c < centres.size(); ++c) {
      for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        box.send(text("add ", c, " ", centres[c].first * apart + dx, " ",
                      centres[c].second * apart + dy));
      }
    }
    box.send("wait");
    for (int step = 0; step <= 20; ++step) {
      const double along = step / 20.0;
      const std::vector<double> weights =
          box.send(text(along * apart, " 0")).report("blend").numbers();
      CHECK(std::accumulate(weights.begin(), weights.end(), 0.0) == doctest::Approx(1));
      CHECK(std::abs(weights[1] - along) < (step % 20 == 0 ? 1e-4 : 0.1));
      CHECK(std::abs(weights[0] - (1 - along)) < 0.1);
    }
  }
}

TEST_CASE("blend follows a class that lies in several places") {
  Box box("discern -blend 1");
  const auto weight_of_a = [&](const std::string& list) {
    return box.send(list).report("blend").number(0);
  };
  box.send("add a 0, add b 0.6, add a 1, wait");
  CHECK(weight_of_a("0") == doctest::Approx(1));
  CHECK(weight_of_a("0.6") == doctest::Approx(0));
  CHECK(weight_of_a("0.8") == doctest::Approx(0.5).epsilon(0.05));
  CHECK(weight_of_a("1") == doctest::Approx(1));
  box.send("clear, add a 0 0, add b 0 1, add a 1 1, add b 1 0, wait");
  CHECK(weight_of_a("1 1") == doctest::Approx(1));
  CHECK(weight_of_a("1 0") == doctest::Approx(0));
  box.send("clear, add a 0, add b 1, add a 2, add b 3, add a 4, add b 5, wait");
  for (int place = 0; place < 6; ++place)
    CHECK(weight_of_a(text(place)) == doctest::Approx(1 - place % 2));
}

TEST_CASE("blend never jumps") {
  Box box("discern.mindist -blend 1");
  box.add(draw({.classes = 10, .features = 3}));
  box.send("wait");
  std::vector<double> last;
  double jump = 0;
  for (int step = 0; step < 3000; ++step) {
    const double angle = step * 0.002;
    const std::vector<double> weights =
        box.send(text(15 + 25 * std::sin(angle), " ", 12 + 15 * std::cos(2 * angle), " ",
                      10 + 9 * std::sin(3 * angle)))
            .report("blend")
            .numbers();
    for (std::size_t c = 0; c < last.size(); ++c)
      jump = std::max(jump, std::abs(weights[c] - last[c]));
    REQUIRE(std::ranges::min(weights) >= 0);
    last = weights;
  }
  CHECK(jump < 0.03);
}

TEST_CASE("takes whose labels mean nothing evaluate near chance") {
  std::mt19937 random(3);
  std::normal_distribution<Real> noise;
  for (const std::string object : {"discern", "discern.knn"}) {
    Box box(object + " -autotrain 0");
    for (int take = 0; take < 48; ++take) {
      const std::array pose{noise(random), noise(random), noise(random)};
      box.send(text("record ", take % 4));
      for (int frame = 0; frame < 4; ++frame)
        box.send(text(pose[0] + noise(random) / 100, " ", pose[1], " ", pose[2]));
    }
    CHECK(box.send("stop, evaluate, wait").figure("accuracy") < 0.5);
  }
}

CLASSIFIER_TEST(
    "evaluate names a mislabelled example first, ranks noise last, and ends with the accuracy") {
  Box box(object + " -autotrain 0 -scale standard");
  const Table rows = draw({.per_class = 8});  // feature 3 tells no class
  for (std::size_t row = 0; row < rows.size(); ++row)
    box.send(add_message(rows.label(row), rows.features(row)));
  const std::string was = to_text(rows.label(5));
  box.send(text("assign 5 ", was == "0" ? 1 : 0));
  CHECK(box.send("evaluate").transcript() == "");
  const Reply reply = box.send("wait");
  CHECK(reply.reports("suspect").at(0).text() == text("suspect 5 ", was == "0" ? 1 : 0, " ", was));
  CHECK(reply.reports("feature").back().number(0) == 3);
  CHECK(reply.reports("recall").size() == 3);
  CHECK(reply.outputs.back().message.selector == "accuracy");
  CHECK(reply.figure("accuracy") > 0.8);
}

TEST_CASE("evaluate says when there is nothing to hold out") {
  Box box("discern.knn");
  check_refusal(box.send("evaluate"), "no examples");
  box.send("add a 1, add b 2, wait");
  check_refusal(box.send("evaluate, wait"), "at least two examples");
}

TEST_CASE("evaluate measures things as they stood when it was sent") {
  Box box("discern.knn");
  box.folder().write("a.csv", "x,label\n0,a\n1,a\n9,b\n8,b\n");
  box.folder().write("c.csv", "x,label\n0,c\n9,d\n");
  CHECK(box.send("read a.csv, evaluate a.csv, minconfidence 1, evaluate, minconfidence 0, read "
                 "c.csv, evaluate a.csv, clear, wait")
            .report_text("accuracy") == "accuracy 1, accuracy 0, accuracy 0");
}

TEST_CASE("switching reject or blend on leaves the model, and planes set by hand, alone") {
  Box box("discern.linear");
  box.send("add a 0, add b 1, wait, plane a 9 0, plane b 0 0");
  CHECK(box.send("reject 0.05, blend 1, wait").transcript() == "");
  CHECK(box.send("1, 50").answer() == "a, far");
}

}  // namespace discern::testing
