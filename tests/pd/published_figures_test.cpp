#include "tests/common/data_sets.hpp"
#include "tests/common/messy.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

Score score_on(const std::string& typed, const DataSet& set) {
  Box box(typed + " -balance 0");
  train_on(box, set);
  return score(box, set.test());
}

// The z-scores are made here, since `scale standard` also mends glitches and leaves copies out.
double textbook_percent_on_z_scores(const DataSet& set) {
  const Table train = set.train();
  const std::vector<double> deviations = deviations_of(train);
  const auto scale = [&](std::size_t, std::vector<Real>& features) {
    for (std::size_t f = 0; f < features.size(); ++f) {
      features[f] = deviations[f] > 0 ? static_cast<Real>(features[f] / deviations[f]) : 0;
    }
  };
  Box box("discern.mindist -scale off -balance 0");
  box.add(changed(train, scale));
  box.send("wait");
  return score(box, changed(set.test(), scale)).percent;
}

}  // namespace

TEST_SUITE("data" * doctest::skip(!have_data_sets())) {
  TEST_CASE("the nearest neighbour gets Robinson's 260 of 462 on vowel") {
    CHECK(score_on("discern.knn -k 1 -scale off", data_set("vowel")).right == 260);
  }

  TEST_CASE("the nearest neighbour gets the published 98.00 % on optdigits") {
    CHECK(score_on("discern.knn -k 1 -scale off", data_set("optdigits")).right == 1761);  // of 1797
  }

  TEST_CASE("mindist on z-scores matches scikit-learn's nearest centroid on every set") {
    for (const DataSet& set : data_sets()) {
      CAPTURE(set.name);
      const double percent = textbook_percent_on_z_scores(set);
      CHECK(std::abs(percent - set.reference.at("centroid")) < 0.00501);  // it has two decimals
    }
  }

  TEST_CASE("linear beats scikit-learn's one-against-the-rest SVM by two points on average") {
    const std::vector<DataSet> sets = data_sets();
    double lead = 0;
    for (const DataSet& set : sets) {
      lead += score_on("discern.linear", set).percent - set.reference.at("linear_ovr");
    }
    CHECK(lead / static_cast<double>(sets.size()) >= 2);
  }

  TEST_CASE("[discern] gets 95 % on letter, and evaluate agrees with the lists one by one") {
    const DataSet letter = data_set("letter");
    Box box("discern");
    train_on(box, letter);
    const double percent = score(box, letter.test()).percent;
    CHECK(percent >= 95);
    const Reply at_once = box.send(Message{"evaluate", {letter.test_file()}});
    const Reply reply = at_once.reports("accuracy").empty() ? box.send("wait") : at_once;
    CHECK(100 * reply.figure("accuracy") == doctest::Approx(percent));
  }
}

}  // namespace discern::testing
