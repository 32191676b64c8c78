#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

void check_calibration(const std::string& typed) {
  // Centres 2.1 deviations apart: even the best possible rule is wrong one time in seven.
  Box box(typed);
  box.add(draw({.classes = 2, .per_class = 200, .features = 2, .spacing = 1.5}));
  box.send("wait");
  const Score result =
      score(box, draw({.classes = 2, .per_class = 500, .features = 2, .spacing = 1.5, .seed = 2}));
  CHECK(result.percent > 75);
  CHECK(result.calibration_error < 0.08);
}

}  // namespace

CLASSIFIER_TEST("confidence falls towards the border") {
  Box box(object);
  box.add(draw({.classes = 2, .per_class = 50, .features = 2, .spacing = 2}));
  box.send("wait");
  CHECK(box.send("3 -1").confidence() > 0.9);  // behind the centre at (2, 0)
  // Halfway to the one at (0, 2). A forest follows the few examples near any one point.
  std::vector<const char*> border{"1 1"};
  if (object == "discern.forest") border = {"0 0", "0.5 0.5", "1 1", "1.5 1.5", "2 2"};
  double sum = 0;
  for (const char* point : border) sum += box.send(point).confidence();
  CHECK(sum / static_cast<double>(border.size()) < 0.8);
}

CLASSIFIER_TEST("confidence says how often the answer is right") { check_calibration(object); }

TEST_CASE("confidence means something at k 1 too") { check_calibration("discern.knn -k 1"); }

CLASSIFIER_TEST("with balance, a class recorded ten times longer does not take over") {
  Table examples = draw({.classes = 2, .per_class = 40, .features = 2, .spacing = 1.5});
  const Table more =
      draw({.classes = 1, .per_class = 360, .features = 2, .spacing = 1.5, .seed = 2});
  for (std::size_t row = 0; row < more.size(); ++row) {
    examples.add(more.label(row), more.features(row));
  }
  Box box(object);
  box.add(examples);
  box.send("wait");
  // With even classes, the best rule gets 85.6 %; one that believes the sizes gets 72 %.
  const Table even =
      draw({.classes = 2, .per_class = 500, .features = 2, .spacing = 1.5, .seed = 3});
  CHECK(score(box, even).percent > 79);
}

}  // namespace discern::testing
