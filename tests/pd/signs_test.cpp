#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// d0 = -x + y, d1 = x + y - 5, d2 = -y + 1: three lines around a triangle.
constexpr const char* three_lines = "plane 0 -1 1 0, plane 1 1 1 -5, plane 2 0 -1 1";
constexpr const char* quadrants = "code ne 1 1, code nw -1 1, code sw -1 -1, code se 1 -1";

}  // namespace

TEST_CASE("strict signs decides only where exactly one function is positive") {
  Box box("discern.signs -strict 1");
  box.send(three_lines);
  CHECK(box.send("0 2, 5 2, 2 0").answer() == "0, 1, 2");
  CHECK(box.send("2.5 1.5").answer() == "ambiguous");  // none is positive
  CHECK(box.send("2.5 5").answer() == "ambiguous");    // d0 and d1
  CHECK(box.send("-2 0").answer() == "ambiguous");     // d0 and d2
  CHECK(box.send("7 0").answer() == "ambiguous");      // d1 and d2
  CHECK(box.send("0 1").answer() == "ambiguous");      // d0 is positive, but d2 is exactly 0
}

TEST_CASE("without strict, signs gives the class of the largest function") {
  Box box("discern.signs");
  box.send(three_lines);
  CHECK(box.send("2.5 1.4, 2 5, -2 0, 7 0").answer() == "2, 0, 0, 1");
}

TEST_CASE("two functions tell four classes apart, whether codes or planes come first") {
  const std::string axes = "plane 0 1 0 0, plane 1 0 1 0";
  for (const std::string& set_up : {text(quadrants, ", ", axes), text(axes, ", ", quadrants)}) {
    Box box("discern.signs -strict 1");
    REQUIRE(box.send(set_up).errors.empty());
    CHECK(box.send("1 1, -1 1, -1 -1, 1 -1, 0 1").answer() == "ne, nw, sw, se, ambiguous");
    CHECK(box.send("code").report_text("code") == quadrants);
    CHECK(box.send("status").figure("status planes") == 2);
  }
}

TEST_CASE("a 0 in a code takes either sign, and a value of 0 too") {
  Box box("discern.signs -strict 1");
  box.send("code left -1 0, code up 1 1, plane 0 1 0 0, plane 1 0 1 0");
  CHECK(box.send("-1 5, -1 0, -1 -5, 1 1, 1 -1").answer() == "left, left, left, up, ambiguous");
}

TEST_CASE("the nearest code outvotes one function, however wrong it is") {
  Box box("discern.signs");
  box.send("code a 1 1 1, code b -1 -1 -1, plane 0 1 0 0 0, plane 1 0 1 0 0, plane 2 0 0 1 0");
  CHECK(box.send("0.1 0.1 -100, -0.1 100 -0.1").answer() == "a, b");
  CHECK(box.send("strict 1, 0.1 0.1 -100").answer() == "ambiguous");
}

TEST_CASE("each function learns its column, whether codes or examples come first") {
  const std::string corners = "add ne 5 5, add nw -5 5, add sw -5 -5, add se 5 -5";
  for (const std::string& lesson :
       {text(quadrants, ", ", corners), text(corners, ", wait, ", quadrants)}) {
    Box box("discern.signs -strict 1");
    box.send(lesson + ", wait");
    CHECK(box.send("1 9, -9 1, -1 -1, 9 -1").answer() == "ne, nw, sw, se");
    CHECK(box.send("status").figure("status planes") == 2);
    CHECK(box.send("code default, wait, status").figure("status planes") == 4);
  }
}

TEST_CASE("a class without a code is still learnt") {
  Box box("discern.signs");
  box.send("code a 1, code b -1, add a 0 0, add b 4 0, add c 2 9, wait");
  CHECK(box.send("0 0, 4 0, 2 9").answer() == "a, b, c");
}

TEST_CASE("a code that cannot be told from another is refused, naming both") {
  Box box("discern.signs");
  box.send("code kick 1 0, code hat -1 1");
  check_refusal(box.send("code snare 1 -1"), "'snare' from 'kick'");
  check_refusal(box.send("code snare -1 -1 1"), "got 3 signs");
  check_refusal(box.send("code snare -1 0.5"), "0.5 is not 1, -1 or 0");
  check_refusal(box.send("code snare"), "missing");
  CHECK(box.send("code").report_text("code") == "code kick 1 0, code hat -1 1");
}

}  // namespace discern::testing
