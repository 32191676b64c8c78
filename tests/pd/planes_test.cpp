// The planes of [discern.mindist] and [discern.linear]: listed, and set by hand.
#include <algorithm>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// The label of the largest w·x + b among `plane LABEL w… b` messages.
std::string largest_plane(const std::vector<Message>& planes, std::span<const Real> features) {
  const auto value = [features](const Message& plane) {
    double sum = plane.number(1 + features.size());
    for (std::size_t i = 0; i < features.size(); ++i) sum += plane.number(1 + i) * features[i];
    return sum;
  };
  return to_text(std::ranges::max(planes, {}, value).atoms.at(0));
}

}  // namespace

TEST_CASE("with scale off, mindist's planes are 2z and -z·z") {
  Box box("discern.mindist -scale off");
  box.send("add a 0 2, add a 2 2, add b 3 -2, add b 5 0, wait");  // means (1, 2) and (4, -1)
  const Reply reply = box.send("planes, status");
  CHECK(reply.report_text("plane") == "plane a 2 4 -5, plane b 8 -2 -17");
  CHECK(reply.figure("status planes") == 2);
  CHECK(reply.figure("status cost") == 2);
}

TEST_CASE("halfway between two means, strict mindist is ambiguous") {
  Box box("discern.mindist -scale off -strict 1");
  CHECK(box.send("add a 0 0, add b 4 0, 1.9 5, 2 5, 2.1 5").answer() == "a, ambiguous, b");
}

TEST_CASE("planes are in the units of the input, and decide alike when typed into another box") {
  const Table queries = draw({.per_class = 20, .spacing = 1, .seed = 2});
  for (const std::string object : {"discern.mindist", "discern.linear"}) {
    for (const std::string scale : {"auto", "standard", "whiten", "off"}) {
      INFO(object, " with scale ", scale);
      Box box(text(object, " -scale ", scale));
      box.add(draw({.spacing = 4}));
      const std::vector<Message> planes = box.send("wait, planes").reports("plane");
      REQUIRE(planes.size() == 3);
      for (std::size_t row = 0; row < queries.size(); ++row) {
        CHECK(box.send(list_message(queries.features(row))).answer() ==
              largest_plane(planes, queries.features(row)));
      }
      Box copy(object);
      for (const Message& plane : planes) copy.send(plane);
      CHECK(copy.classify(queries).answer() == box.classify(queries).answer());
    }
  }
}

TEST_CASE("planes set by hand need no examples, answer at once and are listed as given") {
  Box box("discern.linear");
  const std::string planes = "plane a -1 1 0, plane 7 1 1 -5, plane c 0 -1 1";
  // The three functions are (3, -2, -2), (-1, 6, -4) and (-1, -4, 1) at these points.
  CHECK(box.send(planes + ", 0 3, 6 5, 1 0").answer() == "a, 7, c");
  CHECK(box.send("planes").report_text("plane") == planes);
  CHECK(box.send("status").figure("status features") == 2);
}

TEST_CASE("a half-entered machine answers with what it has") {
  Box box("discern.linear");
  CHECK(box.send("plane a 1 0 0, -5 0").answer() == "a");
}

TEST_CASE("a class given zeros makes the other's function the single discriminant") {
  Box box("discern.linear -strict 1");
  box.send("plane above 1 1 -2, plane below 0 0 0");
  CHECK(box.send("2 1, 0 1").answer() == "above, below");
  CHECK(box.send("1 1").transcript() == "3: ambiguous");
  CHECK(box.send("probe 1 1").transcript() == "4: probed ambiguous 0");
  CHECK(box.send("strict 0, 1 1").confidence() == doctest::Approx(0.5));
}

TEST_CASE("only a tie for first is ambiguous") {
  Box box("discern.linear -strict 1");
  box.send("plane a 1 0 0, plane b 0 1 0, plane c 0 0 1");
  CHECK(box.send("0 0, 2 2, 1 1, 1 0, 3 2").answer() == "c, ambiguous, ambiguous, ambiguous, a");
}

TEST_CASE("a plane set by hand replaces one function, and stands until the next training") {
  Box box("discern.linear");
  teach_drums(box);
  const std::string kick = box.send("planes").report_text("plane kick");
  box.send("plane snare 0 0 1000");
  box.advance(100);
  CHECK(box.send("wait, planes").report_text("plane") == kick + ", plane snare 0 0 1000");
  CHECK(box.send("0.9 0.1").answer() == "snare");
  CHECK(box.send("train, wait, 0.9 0.1").answer() == "kick");
}

TEST_CASE("a plane set by hand cancels training, whether due or under way") {
  for (const std::string start : {"status", "train"}) {
    Box box("discern.linear");
    box.add(draw(large_set));
    box.send(start);
    Message plane = add_message("hand", std::vector<Real>(large_set.features + 1));
    plane.selector = "plane";
    plane.atoms.back() = 1000.0F;
    box.send(plane);
    CHECK(box.advance_in_real_time(20).transcript() == "");
    CHECK(box.send("wait").transcript() == "");
    CHECK(box.send(list_message(std::vector<Real>(large_set.features))).answer() == "hand");
  }
}

TEST_CASE("clear drops planes set by hand") {
  Box box("discern.linear");
  CHECK(box.send("plane a 1 0, clear, 1").answer() == "untrained");
}

}  // namespace discern::testing
