#include <limits>
#include <random>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

std::string label_of_nearest(const Table& examples, std::span<const Real> query) {
  double least = std::numeric_limits<double>::infinity();
  std::size_t nearest = 0;
  for (std::size_t row = 0; row < examples.size(); ++row) {
    double distance = 0;
    for (std::size_t i = 0; i < query.size(); ++i) {
      const double difference = examples.features(row)[i] - query[i];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      nearest = row;
    }
  }
  return to_text(examples.label(nearest));
}

// A lone b among four a's, and the other b's far away.
constexpr const char* stray_example =
    "add a 1 0, add a -1 0, add a 0 1, add a 0 -1, add b 0 0, "
    "add b 20 0, add b 21 0, add b 20 1, wait";

}  // namespace

TEST_CASE("k 1 with scale off answers as a plain search does") {
  for (const std::size_t features : {2, 5, 33}) {
    CAPTURE(features);
    const Table examples =
        draw({.classes = 7, .per_class = 150, .features = features, .spacing = 1});
    const Table queries = draw({.classes = 7, .features = features, .spacing = 1, .seed = 2});
    Box box("discern.knn -k 1 -scale off");
    box.add(examples);
    box.send("wait");
    for (std::size_t row = 0; row < queries.size(); ++row) {
      CHECK(box.send(list_message(queries.features(row))).answer() ==
            label_of_nearest(examples, queries.features(row)));
    }
  }
}

TEST_CASE("a larger k outvotes a stray example") {
  Box box("discern.knn -k 1 -scale off");
  box.send(stray_example);
  CHECK(box.send("0.4 0.4").answer() == "b");
  CHECK(box.send("k 5, wait, 0.4 0.4").answer() == "a");
}

TEST_CASE("votes are weighted by distance, and k may exceed the number of examples") {
  Box box("discern.knn -k 9 -scale off -balance 0");
  CHECK(box.send("add near 0, add far 10, add far 11, wait, 0.1").answer() == "near");
}

TEST_CASE("pull 1 moves every example to its class mean") {
  Box box("discern.knn -k 1 -scale off -pull 1");
  box.send(stray_example);
  // The means are (0, 0) and (15.25, 0.25).
  CHECK(box.send("0.1 0.1, 7 0, 8 0").answer() == "a, a, b");
}

TEST_CASE("two nearest examples of different classes at one distance are ambiguous when strict") {
  Box box("discern.knn -k 1 -scale off -strict 1");
  CHECK(box.send("add a 0, add b 4, wait, 1.9, 2, 2.1").answer() == "a, ambiguous, b");
}

TEST_CASE("[discern] and knn learn a chequerboard, which no single plane can") {
  for (const std::string object : {"discern", "discern.knn"}) {
    CAPTURE(object);
    Box box(object);
    std::mt19937 random(1);
    std::normal_distribution<Real> noise(0, 0.1F);
    for (int example = 0; example < 80; ++example) {
      const int x = example % 2;
      const int y = example / 2 % 2;
      box.send(text("add ", x == y ? "black " : "white ", static_cast<Real>(x) + noise(random), " ",
                    static_cast<Real>(y) + noise(random)));
    }
    CHECK(box.send("wait, 0 0, 0 1, 1 0, 1 1").answer() == "black, white, white, black");
  }
}

}  // namespace discern::testing
