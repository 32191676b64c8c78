// When training happens, and which model answers meanwhile.
#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {

CLASSIFIER_TEST("a burst of edits trains once, by itself") {
  Box box(object);
  CHECK(box.send("add a 0, add a 1, add b 8, add b 9").reports("trained").empty());
  CHECK(box.advance_until("trained").transcript() == "4: trained");
  CHECK(box.send("wait").transcript() == "");
  CHECK(box.advance(500).transcript() == "");
}

CLASSIFIER_TEST("with autotrain 0, only train changes the model") {
  Box box(object + " -autotrain 0");
  box.send("add a 0, add b 10");
  box.advance(100);
  CHECK(box.send("wait, 0").transcript() == "3: untrained");
  CHECK(box.send("train, wait").transcript() == "4: trained");
  CHECK(box.send("add c 20, wait, 20").answer() == "b");
  CHECK(box.send("train, wait, 20").answer() == "c");
}

CLASSIFIER_TEST("a class can be added after training") {
  Box box(object);
  teach_drums(box);
  CHECK(box.send("add hat 1 1, wait, 1 1, 0.9 0.1, 0.2 0.8").answer() == "hat, kick, snare");
}

CLASSIFIER_TEST("a setting that shapes the model trains again, and scores does not") {
  Box box(object);
  teach_drums(box);
  CHECK(box.send("scale off, wait").transcript() == "4: trained");
  CHECK(box.send("scores 1, wait").transcript() == "");
}

CLASSIFIER_TEST("a large set trains in the background, and arrives with the clock") {
  Box box(object);
  start_background_training(box);
  box.advance_until("trained");
  CHECK(score(box, draw({.classes = 4, .per_class = 5, .seed = 2})).right == 20);
}

CLASSIFIER_TEST("the previous model answers while the next is being trained") {
  Box box(object);
  box.add(draw(large_set));
  box.send("wait");
  box.send("add 0 12 0 0 0, train");
  CHECK(box.classify(draw({.classes = 4, .per_class = 1})).answer() == "0, 1, 2, 3");
}

CLASSIFIER_TEST("the newest of several requests is the one that stands") {
  Box box(object);
  box.add(draw(large_set));
  const std::vector<Real> far_away(large_set.features, -20);
  for (int request = 0; request < 5; ++request) {
    box.send("train");
    box.send(add_message("late", far_away));
  }
  box.send("wait");
  CHECK(box.send(list_message(far_away)).answer() == "late");
}

CLASSIFIER_TEST("a stream of edits does not starve the model") {
  Box box(object);
  const Table examples = draw(large_set);
  box.add(examples);
  int edits = 0;
  bool trained = false;
  while (!trained && edits < 20'000) {
    box.send(add_message(examples.label(0), examples.features(0)));
    ++edits;
    trained = !box.advance_in_real_time(tick_ms).reports("trained").empty();
  }
  CHECK(trained);
}

CLASSIFIER_TEST("clear in mid-training brings no old label back") {
  Box box(object);
  start_background_training(box);
  CHECK(box.send("clear, wait").reports("trained").empty());
  CHECK(box.advance(100).transcript() == "");
  CHECK(box.send(list_message(std::vector<Real>(large_set.features))).answer() == "untrained");
}

CLASSIFIER_TEST("a small set taught in mid-training is not replaced by the old job") {
  Box box(object);
  start_background_training(box);
  CHECK(box.send("clear, add a 0, add b 1, 1").answer() == "b");
  box.advance_in_real_time(50);
  CHECK(box.send("wait, 0, 1").answer() == "a, b");
}

CLASSIFIER_TEST("the same examples, settings and seed give the same answers, bit for bit") {
  const Table examples = draw({.per_class = 40, .spacing = 2});
  const Table queries = draw({.spacing = 2, .seed = 2});
  Box box(object + " -scores 1");
  Box twin(object + " -scores 1");
  for (Box* each : {&box, &twin}) {
    each->add(examples);
    each->send("wait");
  }
  const std::string first = box.classify(queries).transcript();
  CHECK(twin.classify(queries).transcript() == first);
  box.send("train, wait");
  CHECK(box.classify(queries).transcript() == first);
}

}  // namespace discern::testing
