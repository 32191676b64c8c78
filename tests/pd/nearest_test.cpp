// The parameter `nearest`.
#include <z_libpd.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/common/synthetic.hpp"
#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/musician.hpp"

namespace discern::testing {
namespace {

std::string nearest_to(Box& box, const std::string& messages) {
  return box.send(messages).report_text("nearest");
}

// With `steps`, the features are whole numbers below it, so there are many copies and ties.
Table random_corpus(std::size_t size, std::size_t width, unsigned steps, std::mt19937& random) {
  Table table;
  std::vector<Real> row(width);
  while (table.size() < size) {
    for (std::size_t f = 0; f < width; ++f) {
      row[f] = steps > 0 ? static_cast<Real>(random() % steps)
                         : std::normal_distribution<Real>(0, f % 3 == 0 ? 100 : 1)(random);
    }
    table.add("grain", row);
  }
  return table;
}

// The distance and the number of each row, nearest first.
std::vector<std::pair<double, double>> plain_scan(const Table& corpus, std::span<const Real> x) {
  std::vector<std::pair<double, double>> all;
  for (std::size_t row = 0; row < corpus.size(); ++row) {
    double squares = 0;
    for (std::size_t f = 0; f < x.size(); ++f)
      squares += std::pow(double{x[f]} - corpus.features(row)[f], 2);
    all.emplace_back(std::sqrt(squares), static_cast<double>(row));
  }
  std::ranges::sort(all);
  return all;
}

}  // namespace

CLASSIFIER_TEST("the nearest examples come before the answer, nearest first") {
  Box box(object + " -scale off -nearest 3");
  box.send("add a 0 0, add b 3 4, add a 0 1, add b 6 8, wait");
  const Reply reply = box.send("0 0");
  CHECK(reply.order() == "44421");
  CHECK(reply.report_text("nearest") == "nearest 0 a 0, nearest 2 a 1, nearest 1 b 5");
  CHECK(box.send("nearest 100, 0 0").reports("nearest").size() == 4);
  CHECK(box.send("nearest 0, 0 0").order() == "21");
  check_refusal(box.send("nearest 101"), "100");
}

TEST_CASE("with scale off, nearest finds what a plain scan finds, and the older of two that tie") {
  std::mt19937 random(1);
  for (const auto& [size, width, steps] : std::vector<std::array<unsigned, 3>>{{1, 1, 0},
                                                                               {33, 2, 3},
                                                                               {513, 3, 0},
                                                                               {1500, 5, 4},
                                                                               {1100, 17, 0},
                                                                               {9000, 4, 0},
                                                                               {70, 130, 2}}) {
    const Table corpus = random_corpus(size, width, steps, random);
    const Table inputs = random_corpus(8, width, steps, random);
    Box box("discern.knn -scale off -nearest 1 -backup 0");
    box.add(corpus);
    for (const std::size_t count : {1, 5, 100}) {
      INFO(count, " of ", corpus.size());
      box.send(text("nearest ", count, ", wait"));
      for (std::size_t row = 0; row < inputs.size(); ++row) {
        const auto expected = plain_scan(corpus, inputs.features(row));
        const auto found = box.send(list_message(inputs.features(row))).reports("nearest");
        REQUIRE(found.size() == std::min(count, corpus.size()));
        for (std::size_t i = 0; i < found.size(); ++i) {
          CHECK(found[i].number(0) == expected[i].second);
          CHECK(found[i].number(2) == doctest::Approx(expected[i].first).epsilon(1e-5));
        }
      }
    }
  }
}

TEST_CASE("by default the distances are in standard deviations") {
  Box box("discern.knn -nearest 4");
  box.send("add a 0 0, add a 2 0, add a 0 2000, add a 2 2000, wait");
  const std::vector<Message> found = box.send("0 0").reports("nearest");
  REQUIRE(found.size() == 4);
  CHECK(found[1].number(2) == doctest::Approx(2));
  CHECK(found[2].number(2) == doctest::Approx(2));
  CHECK(found[3].number(2) == doctest::Approx(std::sqrt(8)));
}

TEST_CASE("nearest finds the copies and the glitches that training leaves out") {
  Box box("discern.knn -nearest 2");
  box.add(draw({.classes = 2, .per_class = 50, .features = 2}));
  box.send("add 0 5 5, add 0 5 5, add 1 1e6 0, wait");
  CHECK(nearest_to(box, "5 5") == "nearest 100 0 0, nearest 101 0 0");
  CHECK(nearest_to(box, "1e6 0").starts_with("nearest 102 1 0,"));
  CHECK(box.send("1e15 -1e15").reports("nearest").size() == 2);
}

TEST_CASE("nearest follows each edit at once, though the model is stale") {
  for (const std::string flags : {"-autotrain 0", "-autotrain 1"}) {
    CAPTURE(flags);
    Box box("discern.knn -scale off -nearest 2 " + flags);
    Table line;
    for (int x = 0; x < 6000; ++x)
      line.add(x < 3000 ? "low" : "high", std::vector{static_cast<Real>(x)});
    box.add(line);
    box.send("train, wait");
    CHECK(nearest_to(box, "forget 0 2, 0") == "nearest 1 low 1, nearest 3 low 3");
    CHECK(nearest_to(box, "assign 1 odd, 0") == "nearest 1 odd 1, nearest 3 low 3");
    CHECK(nearest_to(box, "relabel low 7, 0") == "nearest 1 odd 1, nearest 3 7 3");
    CHECK(nearest_to(box, "remove 7, 0") == "nearest 1 odd 1, nearest 3000 high 3000");
    CHECK(nearest_to(box, "add high 0, wait, 0") == "nearest 6000 high 0, nearest 1 odd 1");
    CHECK(nearest_to(box, "undo, 0") == "nearest 1 odd 1, nearest 3000 high 3000");
    CHECK(nearest_to(box, "undo, undo, undo, undo, wait, 0") == "nearest 0 low 0, nearest 1 low 1");
    CHECK(nearest_to(box, "clear, 0").empty());
  }
}

TEST_CASE("when a huge class is removed, none of it is named, and the rest soon is") {
  Box box("discern.mindist -scale off -nearest 1 -backup 0");
  box.add(draw({.classes = 1, .per_class = 5000, .features = 1}));
  box.send("add far 1000, wait, autotrain 0");
  const std::string at_once = nearest_to(box, "remove 0, 0");
  CHECK((at_once.empty() || at_once == "nearest 5000 far 1000"));
  CHECK(nearest_to(box, "wait, 0") == "nearest 5000 far 1000");
}

TEST_CASE("an edit that one reply of nearest sets off shows in the replies that follow") {
  Box box("discern.knn -scale off -nearest 4");
  box.send("add a 0, add a 1, add a 2, add b 3, wait");
  box.on_output([&](const Output& output) {
    if (output.message.text() == "nearest 0 a 0")
      box.feed_back("forget 1, relabel b c, assign 2 d");
  });
  CHECK(nearest_to(box, "0") == "nearest 0 a 0, nearest 2 d 2, nearest 3 c 3");
}

TEST_CASE("a list that a reply of nearest sets off leaves the remaining replies alone") {
  Box box("discern.knn -scale off -nearest 2");
  box.send("add a 0, add a 1, add a 8, add a 9, wait");
  box.on_output([&](const Output& output) {
    if (output.message.text() == "nearest 0 a 0") box.feed_back("9");
  });
  CHECK(nearest_to(box, "0") == "nearest 0 a 0, nearest 3 a 0, nearest 2 a 1, nearest 1 a 1");
}

TEST_CASE("a reopened patch finds the nearest examples from its first list") {
  Box box("discern.linear -scale off");
  box.send("nearest 1, add a 0, add b 5, wait");
  box.patch().save();
  box.reopen();
  CHECK(nearest_to(box, "4") == "nearest 1 b 1");
}

CLASSIFIER_TEST("finding the nearest examples of a corpus allocates nothing") {
  Box box(object + " -nearest 20");
  box.add(draw({.classes = 1, .per_class = 1100}));
  REQUIRE(box.send("wait, 1 2 3 4").reports("nearest").size() == 20);
  box.disconnect_outlets();
  PreparedMessage list(Message{"list", {4.0F, 3.0F, 2.0F, 1.0F}});
  t_pd* const inlet = box.inlet();
  const std::size_t before = allocations_so_far();
  list.send_to(inlet);
  CHECK(allocations_so_far() == before);
}

TEST_CASE("a hit comes with the nearest recorded hits, and none that is gone or ignored") {
  Musician box("-nearest 3 -backup 0");  // a backup would allocate
  box.teach();
  const std::vector<Stroke> snare{{100, Voice::snare}};
  const std::vector<Message> found = box.play(snare).reports("nearest");
  REQUIRE(found.size() == 3);
  for (const Message& each : found) CHECK(to_text(each.atoms.at(1)) == "snare");
  CHECK(found[0].number(2) <= found[2].number(2));

  box.send("autotrain 0, forget 3, assign 4 ignore, wait");
  const std::vector<Message> left = box.play(snare).reports("nearest");
  REQUIRE(left.size() == 3);
  CHECK(left[0].number(0) == 5);
  for (const Message& each : left) CHECK((each.number(0) != 3 && each.number(0) != 4));

  const Sound sound = mix_strokes(snare, 500);
  box.disconnect_outlets();
  const std::size_t before = allocations_so_far();
  for (std::size_t at = 0; at + 64 <= sound.size(); at += 64)
    libpd_process_raw(&sound[at], nullptr);
  CHECK(allocations_so_far() == before);
}

TEST_CASE("a held sound comes with the nearest recorded notes") {
  Musician box("-mode held");
  box.teach({Voice::hum, Voice::buzz});
  box.send("nearest 3, wait");
  for (const auto& [voice, name] : {std::pair(Voice::hum, "hum"), std::pair(Voice::buzz, "buzz")}) {
    const std::vector<Message> found = box.play({{100, voice}}).reports("nearest");
    REQUIRE(found.size() == 3);
    for (const Message& each : found) CHECK(to_text(each.atoms.at(1)) == name);
  }
}

}  // namespace discern::testing
