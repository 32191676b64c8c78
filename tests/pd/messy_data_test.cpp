// Rehearsal data is not clean. The classes here lie 6 deviations apart, so nearly all is right.
#include "core/formats/csv/csv.hpp"
#include "tests/common/messy.hpp"
#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

Table apart(unsigned seed, std::size_t per_class = 25) {
  return draw({.classes = 3, .per_class = per_class, .features = 3, .spacing = 6, .seed = seed});
}

void read_into(Box& box, const Table& examples) {
  box.folder().write("set.csv", format_csv(examples));
  box.send("read set.csv, wait");
}

std::vector<double> confidences(Box& box, const Table& rows) {
  std::vector<double> all;
  for (const Output& output : box.classify(rows).outputs) {
    if (output.outlet == Outlet::confidence) all.push_back(output.message.number(0));
  }
  REQUIRE(all.size() == rows.size());
  return all;
}

}  // namespace

CLASSIFIER_TEST("one glitch in the lesson costs no answers, and is the first suspect") {
  Box box(object);
  read_into(box, with_glitch(apart(1), 40));
  CHECK(score(box, apart(2)).percent > 95);
  CHECK(box.send("evaluate, wait").reports("suspect").at(0).number(0) == 40);
  CHECK(listed(box).find("1e+09") != std::string::npos);
}

CLASSIFIER_TEST("an idle feature that wakes leaves the answers right, and lowers the confidence") {
  Box box(object);
  read_into(box, with_idle_feature(apart(1), 0));
  CHECK(score(box, with_idle_feature(apart(2), 0.5F)).percent > 95);
  CHECK(std::ranges::max(confidences(box, with_idle_feature(apart(2), 0.5F))) < 0.4);
}

CLASSIFIER_TEST("a file that is appended twice gives the same model and the same report") {
  const Table overlapping = draw({.classes = 3, .per_class = 20, .features = 3, .spacing = 1.5});
  Box box(object);
  read_into(box, overlapping);
  const std::string answers = box.classify(apart(2)).transcript();
  const double accuracy = box.send("evaluate, wait").figure("accuracy");
  box.send("append set.csv, wait");
  CHECK(box.classify(apart(2)).transcript() == answers);
  CHECK(box.send("evaluate, wait").figure("accuracy") == doctest::Approx(accuracy));
}

TEST_CASE("copies of features that were taught with two labels still vote") {
  Box box("discern.knn -k 4 -balance 0");
  CHECK(box.send("add a 0, add b 0, add b 0, add b 0, add a 5, wait, 0").answer() == "b");
}

CLASSIFIER_TEST("one drifting take of each class is not taken for proof") {
  Box box(object);
  const Table takes = drifting_takes(apart(1), 1);
  box.add(takes);
  const Reply report = box.send("evaluate, wait");
  CHECK(report.reports("unproven").size() == 3);
  CHECK(report.figure("accuracy") < 0.9);
  const std::vector<double> all = confidences(box, apart(2));
  CHECK(std::accumulate(all.begin(), all.end(), 0.0) < 0.92 * static_cast<double>(all.size()));
  CHECK(score(box, takes).percent > 99);

  box.advance(300);
  box.add(drifting_takes(apart(1), 2));
  CHECK(box.send("evaluate, wait").reports("unproven").empty());
}

TEST_CASE("two classes of one example are not lost beside one of 2,000") {
  const Table all = apart(1, 2000);
  Table lopsided;
  for (std::size_t row = 0; row < all.size(); ++row) {
    const bool is_new = std::ranges::count(lopsided.labels(), all.label(row)) == 0;
    if (is_new || all.class_of(row) == 0) lopsided.add(all.label(row), all.features(row));
  }
  Box box("discern");
  read_into(box, lopsided);
  CHECK(score(box, apart(2)).percent > 90);
}

CLASSIFIER_TEST("input far from all that was taught gets a confidence near chance") {
  Box box(object + " -scores 1");
  read_into(box, apart(1));
  CHECK(std::ranges::max(confidences(box, moved_out(apart(2), apart(1), 50))) < 0.36);
  for (const double score : box.send("500 0 0").report("scores").numbers()) {
    CHECK(score == doctest::Approx(1.0 / 3).epsilon(0.01));
  }
  box.patch().save();
  box.reopen();
  CHECK(box.send("500 0 0").confidence() < 0.36);
}

TEST_CASE("a small class that lies far out is no glitch") {
  Box box("discern.knn");
  read_into(box, apart(1));
  CHECK(box.send("add distant 1000 0 0, wait, 1001 0 0").answer() == "distant");
}

TEST_CASE("scale off and planes set by hand take wild values as they are") {
  Box textbook("discern.mindist -scale off");
  textbook.send("add a 0, add a 1, add a 2, add a 9997, add b 10, add b 11, add b 12, wait");
  CHECK(textbook.send("1, 2000").answer() == "b, a");

  Box by_hand("discern.linear");
  by_hand.send("add a 0, add b 1, wait, plane a 1 -100, plane b 0 0");
  CHECK(by_hand.send("99, 101").answer() == "b, a");
}

}  // namespace discern::testing
