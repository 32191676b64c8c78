// `read` and `evaluate FILE`.
#include "tests/pd/pd_test.hpp"

namespace discern::testing {

CLASSIFIER_TEST("read finds a bare name beside the patch, and replaces the examples") {
  Box box(object);
  teach_drums(box);
  box.folder().write("my set.csv", "x,y,z,label\n0,0,0.5,low\n9,9,9,7\n0,1,0,low\n");
  CHECK(box.send(Message{"read", {"my set.csv"}}).report_text("loaded") == "loaded 3");
  CHECK(box.send("status").report_text("status class") == "status class low 2, status class 7 1");
  CHECK(box.send("0 0 0, 9 9 8").from(Outlet::label) == "symbol low, 7");
}

CLASSIFIER_TEST("after read no label that is gone comes out, even before training") {
  Box box(object + " -autotrain 0");
  teach_drums(box);
  box.folder().write("new.csv", "x,y,label\n0,0,a\n1,1,b\n");
  CHECK(box.send("read new.csv, 0.9 0.1").answer() == "untrained");
}

CLASSIFIER_TEST("a file that cannot be used is refused by name, and changes nothing") {
  for (const std::string contents :
       {"", "x,y,label\n", "x,y,label\n0,0,a\n1,b\n", "x,y,label\n0,0,a\n1,loud,b\n",
        "x,y,label\n0,0,a\n1,nan,b\n"}) {
    for (const std::string message : {"read", "evaluate"}) {
      INFO(message, " of ", contents);
      Box box(object);
      teach_drums(box);
      const std::string before = visible_state(box);
      box.folder().write("bad.csv", contents);
      check_refusal(box.send(message + " bad.csv, wait"), "bad.csv");
      CHECK(visible_state(box) == before);
    }
  }
}

CLASSIFIER_TEST("evaluate counts a file's rows as one would by hand, and ends with the accuracy") {
  Box box(object);
  teach_drums(box);
  box.folder().write("test.csv",
                     "x,y,label\n0.2,0.8,snare\n"
                     "0.9,0.1,kick\n1,0.1,kick\n0.9,0,kick\n0.2,0.8,kick\n");
  const Reply reply = box.send("evaluate test.csv, wait");
  CHECK(reply.figure("confusion kick kick") == 3);
  CHECK(reply.figure("confusion kick snare") == 1);
  CHECK(reply.figure("confusion snare snare") == 1);
  CHECK(reply.report_text("recall") == "recall kick 0.75, recall snare 1");
  CHECK(reply.figure("undecided") == 0);
  CHECK(reply.outputs.back().message.text() == "accuracy 0.8");
}

CLASSIFIER_TEST("evaluate straight after read tests the new model, and needs no wait") {
  Box box(object);
  teach_drums(box);
  box.folder().write("set.csv", "x,label\n0,a\n1,a\n8,b\n9,b\n");
  const Reply at_once = box.send("read set.csv, evaluate set.csv");
  const Reply reply = at_once.reports("accuracy").empty() ? box.advance_until("accuracy") : at_once;
  CHECK(reply.figure("accuracy") == 1);
}

CLASSIFIER_TEST("evaluate counts a class that was never taught as wrong") {
  Box box(object);
  teach_drums(box);
  box.folder().write("test.csv", "x,y,label\n0.9,0.1,kick\n0.9,0.1,tom\n");
  const Reply reply = box.send("evaluate test.csv, wait");
  CHECK(reply.figure("confusion tom kick") == 1);
  CHECK(reply.figure("accuracy") == 0.5);
}

CLASSIFIER_TEST("evaluate refuses a file of another width, and a box that knows nothing") {
  Box box(object);
  box.folder().write("test.csv", "x,y,z,label\n0,0,0,kick\n");
  check_refusal(box.send("evaluate test.csv, wait"), "evaluate");
  teach_drums(box);
  check_refusal(box.send("evaluate test.csv, wait"), "3 features");
}

TEST_CASE("append and evaluate match columns by name, and refuse other names") {
  Box box("discern.mindist");
  box.folder().write("train.csv", "x,y,label\n0,9,a\n9,0,b\n");
  box.folder().write("turned.csv", "label,y,x\na,8,1\n");
  box.folder().write("other.csv", "x,z,label\n0,9,a\n");
  CHECK(box.send("read train.csv, evaluate turned.csv, wait").figure("accuracy") == 1);
  check_refusal(box.send("append other.csv"), "lacks 'y' and has 'z'");
  box.folder().write("wider.csv", "x,y,w,label\n0,9,1,a\n");
  check_refusal(box.send("evaluate wider.csv"), "it has 'w'");
  box.send("append turned.csv, write all.csv");
  CHECK(box.folder().read("all.csv") == "x,y,label\n0,9,a\n9,0,b\n1,8,a\n");
}

TEST_CASE("read, append and evaluate take one label for a file without any") {
  Box box("discern.mindist");
  box.folder().write("low.csv", "1,2\n2,1\n");
  box.folder().write("high.csv", "8,9\n");
  box.send("read low.csv as low, append high.csv as 7");
  CHECK(listed(box) == "example 0 low 1 2, example 1 low 2 1, example 2 7 8 9");
  CHECK(box.send("evaluate low.csv as 7, wait").figure("confusion 7 low") == 2);
}

TEST_CASE("examples of 16384 features are learnt, written and read back") {
  Box box("discern.mindist");
  for (const int value : {0, 1, 2})
    box.send(add_message(static_cast<Real>(value), std::vector(16384, static_cast<Real>(value))));
  box.send("wait, write wide.csv, write wide.json");
  CHECK(box.send("read wide.json, evaluate wide.csv, wait").figure("accuracy") == 1);
}

TEST_CASE("evaluate counts a strict tie as undecided, and not as right") {
  Box box("discern.linear -strict 1");
  box.folder().write("test.csv", "x,label\n1,plus\n2,plus\n-1,minus\n0,plus\n");
  const Reply reply = box.send("plane plus 1 0, plane minus 0 0, evaluate test.csv, wait");
  CHECK(reply.figure("undecided") == 0.25);
  CHECK(reply.figure("accuracy") == 0.75);
}

}  // namespace discern::testing
