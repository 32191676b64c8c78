// `add LABEL` alone, `through`, `reset` and `cancel`, and a box at rest.
#include <z_libpd.h>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {

TEST_CASE("'add LABEL' alone teaches the latest list, if there is one") {
  Box box("discern.knn -backup 0");
  check_refusal(box.send("add a"), "no list has come");
  box.send("1 2, 3 4, probe 5 6, add a");
  CHECK(listed(box) == "example 0 a 3 4");
  CHECK(box.send("7 x, add a").reports("added").empty());
  CHECK(box.send("1 2, reset, add a").reports("added").empty());
}

TEST_CASE("with 'through', lists are answered while they are recorded") {
  Box box("discern.knn -backup 0");
  teach_drums(box);
  CHECK(box.send("record hat, 0.9 0.1").answer() == "");
  const Reply reply = box.send("through 1, 0.9 0.1");
  CHECK(reply.answer() == "kick");
  CHECK(reply.report_text("recording") == "recording hat 2");
}

TEST_CASE("'reset' forgets what 'hold' and 'onchange' have seen") {
  Box box("discern.knn -backup 0 -hold 3 -onchange 1");
  teach_drums(box);
  const std::string kicks = "0.9 0.1, 0.9 0.1, 0.9 0.1, 0.9 0.1";
  const std::string fresh = box.send(kicks).answer();
  CHECK(box.send(kicks).answer() == "");
  CHECK(box.send("reset, " + kicks).answer() == fresh);
  CHECK(box.send("reset, 0.2 0.8").answer() != "kick");
}

TEST_CASE("'cancel' drops evaluations, and leaves training alone") {
  Box box("discern.knn -backup 0");
  start_background_training(box);
  CHECK(box.send("evaluate, evaluate, cancel, wait").transcript() == "4: trained");
  CHECK_FALSE(box.send("evaluate, wait").outputs.empty());
}

TEST_CASE("a box at rest has no clock set") {
  Box box("discern -backup 0 -file lesson.json");
  teach_drums(box);
  box.send("evaluate, wait");
  box.advance(1000);
  CHECK(libpd_this_instance()->pd_clock_setlist == nullptr);
  box.send("add hat 0 0");
  CHECK(libpd_this_instance()->pd_clock_setlist != nullptr);
}

}  // namespace discern::testing
