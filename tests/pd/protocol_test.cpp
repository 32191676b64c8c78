// Inlets, outlets, labels and the messages that look inside.
#include <numeric>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {

CLASSIFIER_TEST("a box with no examples says untrained, on the third outlet alone") {
  Box box(object);
  CHECK(box.send("0.8 0.2").transcript() == "3: untrained");
  CHECK(box.send("probe 0.8 0.2").transcript() == "4: probed untrained 0");
  CHECK(box.send("train, wait, examples, clear").transcript() == "");
  CHECK(box.send("status").figure("status examples") == 0);
}

CLASSIFIER_TEST("outlets fire from right to left") {
  Box box(object);
  teach_drums(box);
  CHECK(box.send("0.8 0.2").order() == "21");
  CHECK(box.send("scores 1, 0.8 0.2").order() == "421");
}

CLASSIFIER_TEST("add replies with the example's ID, its label and the size of its class") {
  Box box(object);
  CHECK(box.send("add kick 1 0, add 7 0 1, add kick 2 0").report_text("added") ==
        "added 0 kick 1, added 1 7 1, added 2 kick 2");
}

CLASSIFIER_TEST("an ID is not used again after clear") {
  Box box(object);
  box.send("add a 1, add b 2, clear");
  CHECK(box.send("add c 3").report_text("added") == "added 2 c 1");
}

CLASSIFIER_TEST("the right inlet takes a tagged example in each of its forms") {
  Box box(object);
  box.send_right("kick 1 0, list snare 0 1, 7 -1 0, clear 0 -1");
  CHECK(box.send("examples").report_text("example") ==
        "example 0 kick 1 0, example 1 snare 0 1, example 2 7 -1 0, example 3 clear 0 -1");
  CHECK(box.send("1 0, 0 1, -1 0, 0 -1").answer() == "kick, snare, 7, clear");
}

CLASSIFIER_TEST("one number is a list of one feature") {
  Box box(object);
  CHECK(box.send("add low 100, add high 900, 150, list 850").answer() == "low, high");
}

CLASSIFIER_TEST("number labels come back as they were given") {
  Box box(object);
  box.send("add 7 1 0, add 0 0 1, add 40 -1 0, add -2.5 0 -1");
  CHECK(box.send("1 0, 0 1, -1 0, 0 -1").from(Outlet::label) == "7, 0, 40, -2.5");
}

CLASSIFIER_TEST("a symbol label comes back as a symbol, whatever it spells") {
  for (const std::string label : {"list", "float", "bang", "symbol", "two words", "бочка", "7"}) {
    Box box(object);
    box.send("add 7 0");
    box.send(Message{"add", {label, 1.0F}});
    CHECK(box.send("1, 0").from(Outlet::label) == "symbol " + label + ", 7");
  }
}

CLASSIFIER_TEST("scores are probabilities, in the order in which the classes were taught") {
  Box box(object + " -scores 1");
  box.send("add 7 1 0 0, add 2 0 1 0, add 40 0 0 1, wait");
  std::size_t taught = 0;
  for (const char* list : {"1 0 0", "0 1 0", "0 0 1"}) {
    const Reply reply = box.send(list);
    INFO(reply.transcript());
    const std::vector<double> scores = reply.report("scores").numbers();
    REQUIRE(scores.size() == 3);
    CHECK(std::accumulate(scores.begin(), scores.end(), 0.0) == doctest::Approx(1));
    CHECK(scores[taught] > scores[(taught + 1) % 3]);
    CHECK(scores[taught] > scores[(taught + 2) % 3]);
    CHECK(scores[taught] == doctest::Approx(reply.confidence()));
    ++taught;
  }
}

CLASSIFIER_TEST("status counts the examples, the features and each class in the order taught") {
  Box box(object);
  const Reply reply = box.send("add 7 1 0, add b 0 1, add a 1 1, add b 0 2, wait, status");
  CHECK(reply.figure("status examples") == 4);
  CHECK(reply.figure("status features") == 2);
  CHECK(reply.report_text("status class") ==
        "status class 7 1, status class b 2, status class a 1");
  CHECK(reply.figure("status planes") >= 1);
  CHECK(reply.figure("status cost") > 0);
  if (object != "discern") {
    CHECK(reply.report_text("status method") ==
          "status method " + object.substr(object.find('.') + 1));
  }
}

CLASSIFIER_TEST("probe gives a list's answer on the fourth outlet alone") {
  Box box(object);
  teach_drums(box);
  const Reply probed = box.send("probe 0.6 0.3");
  CHECK(probed.order() == "4");
  CHECK(probed.figure("probed kick") == box.send("0.6 0.3").confidence());
}

CLASSIFIER_TEST("looking inside changes nothing and leaves the first three outlets alone") {
  Box box(object);
  teach_drums(box);
  const std::string before = visible_state(box);
  box.folder().write("test.csv", "x,y,label\n0.9,0.1,kick\n");
  const Reply reply = box.send("status, examples, probe 1 0, evaluate test.csv, wait");
  CHECK(reply.errors.empty());
  CHECK(reply.order().find_first_not_of('4') == std::string::npos);
  CHECK(visible_state(box) == before);
}

CLASSIFIER_TEST("after clear no label comes out, and examples of another length are welcome") {
  Box box(object);
  teach_drums(box);
  CHECK(box.send("clear, 0.8 0.2").answer() == "untrained");
  CHECK(box.send("add a 1 0 0, add b 0 0 1, 0 0 1").answer() == "b");
}

CLASSIFIER_TEST("two boxes share nothing") {
  Box first(object);
  Box second(object);
  first.send("add a 0, add b 1, scores 1");
  CHECK(second.send("0").transcript() == "3: untrained");
  CHECK(second.send("scores").figure("param scores") == 0);
}

}  // namespace discern::testing
