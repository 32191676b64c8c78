// The message `cluster`.
#include <random>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/musician.hpp"

namespace discern::testing {
namespace {

constexpr const char* three_pairs = "add x 0, add x 50, add x 1, add x 100, add x 51, add x 101";

// Of each example, in order.
std::string example_labels(Box& box) {
  std::string labels;
  for (const Message& example : box.send("examples").reports("example"))
    append_text(labels, labels.empty() ? "" : " ", to_text(example.atoms.at(1)));
  return labels;
}

Table without_labels(const Table& table) {
  Table unlabelled;
  for (std::size_t row = 0; row < table.size(); ++row) unlabelled.add("x", table.features(row));
  return unlabelled;
}

}  // namespace

CLASSIFIER_TEST(
    "cluster finds the clouds that were taught without labels, and undo takes it back") {
  const Table clouds = draw({.classes = 4, .per_class = 12});
  Box labelled(object);
  labelled.add(clouds);
  Box box(object);
  box.add(without_labels(clouds));
  const std::string before = listed(box);
  CHECK(box.send("cluster 4, wait").report_text("clustered") == "clustered 4");
  CHECK(listed(box) == listed(labelled));
  CHECK(box.send(list_message(clouds.features(2))).answer() == to_text(clouds.label(2)));
  box.send("undo");
  CHECK(listed(box) == before);
  box.send("redo");
  CHECK(listed(box) == listed(labelled));
}

TEST_CASE("clusters do not depend on the labels that the examples had") {
  const Table clouds = draw({.classes = 3, .per_class = 40, .spacing = 1});
  Box labelled("discern.knn");
  labelled.add(clouds);
  Box box("discern.knn");
  box.add(without_labels(clouds));
  for (Box* each : {&labelled, &box}) each->send("cluster 3, wait");
  CHECK(listed(box) == listed(labelled));
}

TEST_CASE("clusters are the same in any units") {
  std::mt19937 random(1);
  Table table;
  std::string expected;
  for (int i = 0; i < 300; ++i) {
    std::normal_distribution<Real> noise;
    const auto side = static_cast<Real>(i % 2);
    table.add("x", std::vector<Real>{1e4F * noise(random), 1e-3F * (20 * side + noise(random)), 7});
    append_text(expected, i == 0 ? "" : " ", side);
  }
  Box box("discern.knn");
  box.add(table);
  box.send("cluster 2, wait");
  CHECK(example_labels(box) == expected);
  box.send("scale off, cluster 2, wait");
  CHECK(example_labels(box) != expected);
}

TEST_CASE("one class is clustered with the lowest numbers that no other class has") {
  Box box("discern.knn");
  box.send(text("add 0 7, add 2 8, ", three_pairs, ", cluster 3 x, wait"));
  CHECK(example_labels(box) == "0 2 1 3 1 4 3 4");
  box.send("cluster 2 3, wait");
  CHECK(example_labels(box) == "0 2 1 3 1 4 5 4");
}

TEST_CASE("as many clusters as distinct examples gives each its own, however close they lie") {
  Box box("discern.knn");
  box.send("add x 0, add x 1e-06, add x 1e+09, add x 0, add x -0, add x 1e+07, cluster 3, wait");
  CHECK(example_labels(box) == "0 0 1 0 0 2");
  box.send("clear, add x 0, add x 0.001, add x 100, add x 0, add x 0.002, cluster 4, wait");
  CHECK(example_labels(box) == "0 1 2 0 3");
}

TEST_CASE("a cluster that cannot be made gets one error, and changes nothing") {
  Box box("discern.pairwise");
  check_refusal(box.send("cluster 2"), "no examples");
  box.send("add x 1, add x 1, add x 2, add y 3, wait");
  const std::string before = listed(box);
  for (const auto& [message, cause] : std::vector<std::pair<std::string, std::string>>{
           {"cluster 5", "5 clusters of only 4 examples"},
           {"cluster 2 y", "2 clusters of only 1 example"},
           {"cluster 4", "4 clusters of only 3 distinct examples"},
           {"cluster 2 z", "no class 'z'"},
           {"cluster 0", "at least 1"},
           {"cluster 1.5", "cluster"},
           {"cluster", "cluster"},
           {"cluster 2 x y", "too many"}}) {
    check_refusal(box.send(message + ", wait"), cause);
    CHECK(listed(box) == before);
  }
  box.add(draw({.classes = 1, .per_class = 200, .features = 1}));
  box.send("wait");
  check_refusal(box.send("cluster 199 0"), "201 classes; the limit for this method is 200");
}

TEST_CASE("cluster runs in the background, while lists are answered and messages wait their turn") {
  Box box("discern.knn");
  box.send(text(three_pairs, ", wait"));
  const Reply meanwhile = box.send("cluster 3, relabel 1 middle, 49, add late, 2");
  CHECK(meanwhile.answer() == "x, x");
  CHECK(meanwhile.reports("clustered").empty());
  box.advance_until("clustered");
  CHECK(example_labels(box) == "0 middle 0 2 middle 2 late");
  CHECK(listed(box).ends_with("late 49"));
}

TEST_CASE("cancel drops a cluster that is running, and one that is waiting") {
  Box box("discern.knn");
  box.send(text(three_pairs, ", wait"));
  CHECK(box.send("cluster 3, cluster 2, cancel, wait").transcript().empty());
  CHECK(example_labels(box) == "x x x x x x");
}

TEST_CASE("a take that is recorded while cluster runs is kept whole, under its own label") {
  for (const std::size_t per_class : {5, 1000}) {
    Box box("discern.knn");
    box.add(without_labels(draw({.classes = 2, .per_class = per_class, .features = 2})));
    box.send("wait, cluster 2, record 0, 1 1, 2 2, stop, wait");
    CHECK(example_labels(box).ends_with("1 2 1 2 0 0"));
    box.send("undo");
    CHECK(example_labels(box).ends_with("x x 0 0"));
  }
}

TEST_CASE("what another box does to a shared lesson while cluster runs stands") {
  const ScratchFolder folder;
  const std::string typed = "discern.knn -backup 0 -file " + folder.path_of("lesson.json");
  Box box(typed);
  Box other(typed);
  box.send(text(three_pairs, ", wait, cluster 3"));
  other.send("forget 1 4, assign 0 first, add x 7");
  CHECK(box.send("wait").report_text("clustered") == "clustered 2");
  CHECK(example_labels(other) == "first 0 1 1 x");

  box.send("cluster 2");
  other.send("clear");
  CHECK(box.send("wait").report_text("error").find("are gone") != std::string::npos);
}

TEST_CASE("a lesson that is taught and clustered at load time is the same at each opening") {
  Patch patch(text("#X obj 10 10 loadbang;\n#X msg 10 40 add x 0 \\, add x 50 \\, add x 1 \\, ",
                   "cluster 2 \\, relabel 1 high;\n#X obj 10 70 discern.knn;\n",
                   "#X obj 90 40 r \\$0-in;\n#X obj 10 100 s \\$0-out;\n#X connect 1 0 2 0;\n",
                   "#X connect 2 0 3 0;\n#X connect 4 0 3 0;\n#X connect 3 3 5 0;\n"));
  std::string examples;
  patch.listen("out", [&](const Message& message) {
    if (message.selector == "example") examples += message.text() + ";";
  });
  for (int opening = 0; opening < 3; ++opening) {
    examples.clear();
    send_text(patch.receiver("in"), "wait, examples");
    CHECK(examples == "example 0 0 0;example 1 high 50;example 2 0 1;");
    patch.save();
    patch.reopen();
  }
}

TEST_CASE("hits that were recorded under one label are sorted by their sound, but not `ignore`") {
  Musician box;
  box.send("record all");
  std::vector<Stroke> strokes;
  for (int i = 0; i < 9; ++i)
    strokes.push_back(
        {100.0 + 500 * i, std::array{Voice::kick, Voice::snare, Voice::hat}.at(i % 3)});
  box.play(strokes);
  box.send("ignore");
  box.play({{100, Voice::bell}});
  CHECK(box.send("stop, wait, cluster 3, wait").report_text("clustered") == "clustered 3");
  CHECK(example_labels(box) == "0 1 2 0 1 2 0 1 2 ignore");
  CHECK(box.answers() == "0, 2, 1");
  check_refusal(box.send("cluster 1 ignore"), "ignored");
}

TEST_CASE("held sounds are sorted by their sound") {
  Musician box("-mode held");
  box.teach({Voice::hum, Voice::buzz});
  box.send("cluster 2, wait");
  CHECK(example_labels(box) == "0 0 0 1 1 1");
}

}  // namespace discern::testing
