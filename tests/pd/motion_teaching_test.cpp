// How [discern.motion] is taught, and what it refuses.
#include <cmath>

#include "tests/pd/performer.hpp"

namespace discern::testing {
namespace {

// Three circles with pauses between must be three takes, each with all of its circle.
void check_three_circles(Performer& box) {
  using namespace figures;
  box.perform({{rest, 1500}});
  box.send("record circle 3");
  const Reply reply =
      box.perform({{rest, 3000}, {circle}, {rest}, {circle}, {rest, 4000}, {circle}, {rest}});
  CHECK(reply.report_text("recording") ==
        "recording circle 1, recording circle 2, recording circle 3");
  CHECK(reply.report_text("recorded") == "recorded circle 3");
  for (const Message& example : box.send("examples").reports("example")) {
    CHECK(example.number(2) > 1000);
    CHECK(example.number(2) < 2200);
  }
}

void check_one_error(const Reply& reply, const std::string& cause) {
  INFO(reply.transcript());
  REQUIRE(reply.errors.size() == 1);
  CHECK(reply.errors[0].find(cause) != std::string::npos);
}

}  // namespace

TEST_CASE("record with a count cuts movements at pauses, at any frame rate and in any units") {
  for (const double rate : {10, 30, 200}) {
    for (const double idle_noise : {0, 50}) {
      CAPTURE(rate);
      CAPTURE(idle_noise);
      Performer box;
      box.rate = rate;
      box.idle_noise = idle_noise;
      check_three_circles(box);
      if (idle_noise == 0) CHECK(box.answers() == "circle");
    }
  }
}

TEST_CASE("record with a count takes neither noise, a dropout nor a twitch for a movement") {
  using namespace figures;
  for (const double rate : {10, 100}) {
    Performer box;
    box.rate = rate;
    box.send("record circle 2");
    CHECK(box.perform({{rest, 30'000}}).transcript() == "");
    CHECK(box.advance(1000).transcript() == "");
    const Reply reply = box.perform({{rest}, {circle}, {rest}, {eight, 400, 0.1}, {rest}});
    CHECK(reply.transcript() == "4: recording circle 1");
  }
}

TEST_CASE("record with a count serves a mouse, which sends nothing at rest") {
  Performer box;
  box.noise = 0;
  box.send("record circle 2");
  for (const char* expected : {"recording circle 1", "recording circle 2"}) {
    box.perform({{figures::circle}});
    CHECK(box.advance(600).report_text("recording") == expected);
  }
  for (const Message& each : box.send("examples").reports("example")) CHECK(each.number(3) == 50);
}

TEST_CASE("stop keeps the movement that is under way in a counted recording") {
  Performer box;
  box.send("record circle 5");
  box.perform({{figures::rest}, {figures::circle}});
  CHECK(box.send("stop").report_text("recorded") == "recorded circle 1");
}

TEST_CASE("gestures are spotted during a recording only with through") {
  using namespace figures;
  Performer box;
  box.teach();
  CHECK(box.record("circle", {{rest}, {circle}, {rest}}).answer() == "");
  box.send("through 1, wait");
  CHECK(box.record("circle", {{rest}, {circle}, {rest}}).answer() == "circle");
}

TEST_CASE("add teaches the gesture that was spotted last, or a later one that was missed") {
  using namespace figures;
  Performer box;
  box.teach();
  REQUIRE(box.perform_alone({eight}).answer() == "eight");
  CHECK(box.send("add loop, remove eight").report_text("added") == "added 2 loop 1");
  CHECK(box.answers() == "circle, loop");
  REQUIRE(box.perform_alone({corner}).answer() == "");
  CHECK(box.send("add corner, wait").report_text("added") == "added 3 corner 1");
  CHECK(box.perform({{rest}}).answer() == "");
  CHECK(box.perform_alone({corner}).answer() == "corner");
}

TEST_CASE("add teaches the movement that was gated last, even to an untrained box") {
  Performer box("-mode gate");
  check_refusal(box.send("add circle"), "no movement");
  box.gate({figures::circle});
  box.send("add circle");
  box.gate({figures::eight});
  box.send("add eight, wait");
  CHECK(box.gate({figures::circle}).answer() == "circle");
  CHECK(box.gate({figures::eight}).answer() == "eight");
}

TEST_CASE("bad input to [discern.motion] gets one error, loses nothing and leaves it spotting") {
  using namespace figures;
  Performer box;
  box.teach();
  const std::string before = listed(box);

  check_refusal(box.send("1 2 3"), "frame of 3 numbers, but the takes have 2");
  check_refusal(box.send(Message{"list", {Real{1}, Real{NAN}}}), "finite");
  check_refusal(box.send("record circle 0"), "at least 1");
  check_refusal(box.send("reset, add circle"), "no movement");
  check_refusal(box.send("gate 1, gate 0"), "no frame");
  check_one_error(box.send("record empty, stop"), "no frame");
  check_one_error(box.send("record still, 1 1, 1 1, 1 1, stop"), "nothing moved");
  check_one_error(box.send("read missing.csv"), "missing.csv");

  box.rate = 5;
  box.send("record endless");
  const Reply endless = box.perform({{rest, 61'000}});
  check_one_error(endless, "60 seconds");
  CHECK(endless.report_text("recorded") == "recorded endless 0");
  CHECK(box.send("stop, gate 1").transcript() == "");
  box.perform({{rest, 61'000}});
  check_refusal(box.send("gate 0"), "60 seconds");

  box.rate = 50;
  CHECK(listed(box) == before);
  CHECK(box.answers() == "circle, eight");
}

TEST_CASE("a bad frame spoils neither the take nor the gesture that it falls in") {
  using namespace figures;
  Performer box;
  const auto interrupted_circle = [&] {
    box.perform({{rest, 200}, {.figure = circle, .ms = 500, .to = 0.5}});
    check_refusal(box.send("1 2 3"), "frame of 3");
    check_refusal(box.send(Message{"list", {Real{NAN}, Real{0}}}), "finite");
    return box.perform({{.figure = circle, .ms = 500, .from = 0.5}, {rest, 800}});
  };
  box.send("record circle");
  interrupted_circle();
  box.send("stop, wait");
  CHECK(box.send("examples").report("example").number(3) == 100);
  CHECK(interrupted_circle().answer() == "circle");
}

TEST_CASE("a frame may have 256 channels, and no more") {
  Performer box;
  check_refusal(box.send(list_message(std::vector<Real>(257))), "limit is 256");
  CHECK(box.send(list_message(std::vector<Real>(256))).answer() == "untrained");
}

TEST_CASE("a lesson may hold 30 minutes of recordings, and no more") {
  Performer box("-rate 1 -autotrain 0");
  Performance still;
  for (int i = 0; i < 1000; ++i) still.add(std::array{0.0F}, 0);
  CHECK(play(box, {"ignore", {}}, still, "stop").errors.empty());
  check_one_error(play(box, {"ignore", {}}, still, "stop"), "30 minutes");
  CHECK(box.send("status").figure("status examples") == 1);
}

}  // namespace discern::testing
