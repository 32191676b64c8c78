#include <cmath>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

// Five points about the middle of each cell, cell by cell, as a person would teach them.
Table board(int side, bool chequered) {
  Table table;
  for (int cell = 0; cell < side * side; ++cell) {
    const int column = cell % side;
    const int row = cell / side;
    for (const auto& [dx, dy] : {std::pair{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      table.add(static_cast<Real>(chequered ? (row + column) % 2 : cell),
                std::array{static_cast<Real>(10 * column + dx), static_cast<Real>(10 * row + dy)});
    }
  }
  return table;
}

}  // namespace

TEST_CASE("a chequerboard of two complex classes is learnt without error") {
  for (const int side : {2, 3, 4}) {
    CAPTURE(side);
    Box box("discern.tree");
    box.add(board(side, true));
    box.send("wait");
    CHECK(score(box, board(side, true)).percent == 100);
  }
}

TEST_CASE("minimize finds 4 planes for the 3x3 grid and 6 for the 4x4") {
  for (const std::string criterion : {"separation", "closest"}) {
    for (const int side : {3, 4}) {
      Box box("discern.tree -minimize 1 -criterion " + criterion);
      box.add(board(side, false));
      CHECK(box.send("wait, status").figure("status planes") == 2 * (side - 1));
      CHECK(score(box, board(side, false)).percent == 100);
    }
  }
}

TEST_CASE("a cut set is reached down both branches") {
  // The plane between the two close classes runs through the long one above them.
  Box box("discern.tree -criterion closest -sets 1 -scale off");
  box.send(
      "add left -1 0, add right 1 0, add long -6 9, add long -3 9, add long 3 9, add long 6 9, "
      "wait");
  CHECK(box.send("-1 0, 1 0, -5 9, 5 9").answer() == "left, right, long, long");
  CHECK(box.send("matrix").report("columns").text() == "columns left right long");
  CHECK(box.send("matrix").report("row 0").text() == "row 0 1 -1 0");
  CHECK(box.send("nodes").report_text("node") == "node 0 0 1 2, node 1 1 3 4, node 2 2 5 6");
  CHECK(box.send("nodes").report_text("leaf") ==
        "leaf 3 left, leaf 4 long, leaf 5 right, leaf 6 long");
  CHECK(box.send("path -5 9, path 5 9").report_text("path") == "path 0 1, path 0 2");
}

TEST_CASE("separation halves eight classes in a row, and closest peels them off") {
  const auto cost = [](const std::string& criterion) {
    Box box("discern.tree -sets 1 -refit 0 -criterion " + criterion);
    for (int c = 0; c < 8; ++c) box.send(text("add ", c, " ", 10 * c + c * c / 4.0));
    return box.send("wait, status").figure("status cost");
  };
  CHECK(cost("separation") == 3);
  CHECK(cost("closest") == (1 + 2 + 3 + 4 + 5 + 6 + 7 + 7) / 8.0);
}

TEST_CASE("a plane set by hand moves the tree's border, and 0 there is undecided") {
  Box box("discern.tree -strict 1");
  check_refusal(box.send("plane 0 -1 7"), "no tree yet");
  box.send("add low 0, add high 10, wait, plane 0 -1 7");
  CHECK(box.send("6.9, 7, 7.1").answer() == "low, ambiguous, high");
  check_refusal(box.send("plane 1 -1 7"), "no plane 1");
}

TEST_CASE("the tree ends, and answers sensibly, on data that no plane can separate") {
  for (const std::string flags :
       {"", " -criterion closest", " -minimize 1", " -refit 0", " -sets 50"}) {
    CAPTURE(flags);
    Box box("discern.tree -balance 0" + flags);
    box.send("add a 1 1, add b 1 1, add b 1 1, add b 1 1, add c 9 9, wait");
    CHECK(box.send("1 1, 9 9").answer() == "b, c");
    CHECK(box.send("1 1").confidence() < 0.9);

    // Every plane between the two small classes cuts the ring around them.
    box.send("clear, add a -1 0, add b 1 0");
    for (int i = 0; i < 12; ++i)
      box.send(text("add ring ", 9 * std::cos(i * 0.5236), " ", 9 * std::sin(i * 0.5236)));
    CHECK(box.send("wait, 9 0, -9 0, 0 9, 0 -9").answer() == "ring, ring, ring, ring");

    const Table singles = draw({.classes = 9, .per_class = 1});
    box.send("clear");
    box.add(singles);
    box.send("wait");
    CHECK(score(box, singles).percent == 100);
  }
}

}  // namespace discern::testing
