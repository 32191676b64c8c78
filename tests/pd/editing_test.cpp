// Takes, corrections, and undo.
#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {

CLASSIFIER_TEST("a label that is gone never comes out, even before the next training") {
  Box box(object + " -autotrain 0");
  box.send("add a 0, add b 10, add c 20, train, wait");
  CHECK(box.send("relabel a z, 0").answer() == "z");
  CHECK(box.send("relabel c b, 20").answer() == "b");
  CHECK(box.send("remove z, 0").answer() == "b");
  CHECK(box.send("undo, undo, undo, 0, 20").answer() == "a, c");
  CHECK(box.send("clear, 0").answer() == "untrained");
  CHECK(box.send("undo, 10").answer() == "b");
}

TEST_CASE("forget and assign keep every other ID, and a class goes with its last example") {
  Box box("discern.knn");
  box.send(
      "add a 0, add a 1, add b 2, add b 3, add c 4, forget 0 2, forget last, assign 1 b, add d 5");
  CHECK(listed(box) == "example 1 b 1, example 3 b 3, example 5 d 5");
  CHECK(box.send("status").report_text("status class") == "status class b 2, status class d 1");
  check_refusal(box.send("forget 1 2"), "no example 2");
  check_refusal(box.send("remove a"), "no class 'a'");
  check_refusal(box.send("assign 1"), "missing");
  CHECK(listed(box) == "example 1 b 1, example 3 b 3, example 5 d 5");
}

TEST_CASE("undo takes back a whole take, and a pause of 250 ms starts another") {
  Box box("discern.mindist");
  box.send("add a 1, add a 2");
  box.advance(240);
  box.send("add a 3");
  box.advance(260);
  box.send("add a 4, add a 5, undo");
  CHECK(listed(box) == "example 0 a 1, example 1 a 2, example 2 a 3");
  box.send("undo");
  CHECK(listed(box) == "");
  check_refusal(box.send("undo"), "nothing to undo");
  box.send("redo, add b 6");
  check_refusal(box.send("redo"), "nothing to redo");
  CHECK(listed(box) == "example 0 a 1, example 1 a 2, example 2 a 3, example 5 b 6");
}

TEST_CASE("undo goes back 150 steps") {
  Box box("discern.mindist -autotrain 0");
  for (int step = 0; step < 151; ++step) box.send(text("add ", step % 2, " ", step));
  for (int step = 0; step < 150; ++step) REQUIRE(box.send("undo").errors.empty());
  CHECK(listed(box) == "example 0 0 0");
}

CLASSIFIER_TEST("record stores lists in place of classifying them") {
  Box box(object);
  CHECK(box.send("record a 2, 0, 1").transcript() ==
        "4: recording a 1, 4: recording a 2, 4: recorded a 2");
  CHECK(box.send("record b, 9, 100, forget last, 10").report_text("recording") ==
        "recording b 1, recording b 2, recording b 3");
  check_refusal(box.send("1 2"), "got 2 features");
  CHECK(box.send("record c, 20, stop, stop").report_text("recorded") ==
        "recorded b 3, recorded c 1");
  CHECK(box.send("wait, 0, 10, 20").answer() == "a, b, c");
  CHECK(box.send("undo, status").figure("status examples") == 4);
}

TEST_CASE("removed examples stay out of a set that goes on growing") {
  Box box("discern.mindist -autotrain 0");
  box.add(draw({.classes = 2, .per_class = 700}));
  box.send("remove 0");
  box.add(draw({.classes = 1, .per_class = 10}));
  CHECK(box.send("examples").reports("example").size() == 710);
  box.send("undo, undo");
  CHECK(box.send("examples").reports("example").size() == 1400);
}

TEST_CASE("planes set by hand are a step of undo, and come back when training is undone") {
  Box box("discern.linear");
  box.send("plane a 1 0 0, plane b 0 1 0, add a 1 0, wait");
  CHECK(box.send("0 1, undo, wait, 0 1").answer() == "a, b");
  CHECK(box.send("undo, 0 1, redo, 0 1").answer() == "untrained, b");
}

TEST_CASE("a class that an earlier outlet removes or renames does not come out") {
  Box box("discern.mindist -scores 1");
  box.send("add a 0, add b 1, wait");
  std::string reaction = "relabel a z";
  box.on_output([&](const Output& output) {
    if (output.message.selector == "scores") box.feed_back(reaction);
  });
  CHECK(box.send("0").answer() == "z");
  reaction = "clear";
  CHECK(box.send("0").answer() == "");
}

}  // namespace discern::testing
