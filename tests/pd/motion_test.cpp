// How [discern.motion] answers.
#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/performer.hpp"

namespace discern::testing {

TEST_CASE("gestures taught once are spotted in a stream, each once, and rest is not") {
  using namespace figures;
  Performer box;
  box.teach();
  CHECK(box.perform({{rest, 5000}}).transcript() == "");
  CHECK(box.perform({{eight}, {circle}, {rest}}).answer() == "eight, circle");
  CHECK(box.perform({{circle}, {circle}, {rest}}).answer() == "circle, circle");
  CHECK(box.perform_alone({circle}).order() == "421");
}

TEST_CASE("a spotted gesture comes with its duration, speed and size") {
  Performer box;
  box.teach();
  const Message spotted = box.perform_alone({figures::circle, 1400, 1.5}).report("spotted circle");
  CHECK(spotted.number(1) == doctest::Approx(1400).epsilon(0.15));
  CHECK(spotted.number(2) * 1.4 == doctest::Approx(1).epsilon(0.1));
  CHECK(spotted.number(3) == doctest::Approx(1.5).epsilon(0.1));
}

TEST_CASE("one gesture alone is told from other movement") {
  Performer box;
  box.record("circle", {{figures::circle}});
  CHECK(box.answers() == "circle");
}

TEST_CASE("a channel of nothing but noise, in far larger units, hides no gesture") {
  Performer box;
  box.idle_noise = 50;
  box.teach();
  CHECK(box.answers() == "circle, eight");
}

TEST_CASE("a gesture that is the start of another waits to see which it is") {
  using namespace figures;
  Performer box;
  box.record("short", {{circle}});
  box.record("long", {{circle}, {eight}});
  box.send("wait");
  CHECK(box.perform({{rest}, {circle}, {eight}, {rest}}).answer() == "long");
  CHECK(box.perform_alone({circle}).answer() == "short");
}

TEST_CASE("a tap of 40 ms and a shake of 8 s are spotted side by side") {
  using namespace figures;
  Performer box;
  box.rate = 200;
  box.record("tap", {{rest, 200}, {corner, 40}, {rest, 200}});
  box.record("shake", {{shake, 8000}});
  box.send("wait");
  CHECK(box.perform({{rest}, {corner, 40}, {rest}, {shake, 8000}, {rest, 2000}}).answer() ==
        "tap, shake");
}

TEST_CASE("a gesture is spotted at another frame rate, and when its source falls silent") {
  Performer box;
  box.teach();
  for (const double rate : {25, 100}) {
    box.rate = rate;
    CHECK(box.answers() == "circle, eight");
  }
  const Reply during = box.perform({{figures::circle}});
  CHECK(during.answer() + box.advance(1000).answer() == "circle");
}

TEST_CASE("a gesture under way is spotted though a new model arrives, and none twice") {
  using namespace figures;
  Performer box;
  box.teach();
  box.perform({{rest}, {.figure = circle, .ms = 600, .to = 0.6}});
  REQUIRE(box.send("train, wait").transcript() == "4: trained");
  CHECK(box.perform({{.figure = circle, .ms = 400, .from = 0.6}, {rest, 500}}).answer() ==
        "circle");
  box.send("train, wait");
  CHECK(box.perform({{rest}}).answer() == "");
}

TEST_CASE("reset forgets a gesture under way, and an open gate") {
  using namespace figures;
  Performer box;
  box.teach();
  box.perform({{rest}, {.figure = circle, .ms = 600, .to = 0.6}});
  box.send("reset");
  CHECK(box.perform({{.figure = circle, .ms = 400, .from = 0.6}, {rest}}).answer() == "");
  box.send("mode gate, gate 1");
  box.perform({{circle}});
  CHECK(box.send("reset, gate 0").transcript() == "");
}

TEST_CASE("an untaught stream is called untrained once a second") {
  Performer box;
  CHECK(box.perform({{figures::circle, 2500}}).answer() == "untrained, untrained, untrained");
  box.send("mode gate");
  CHECK(box.gate({figures::circle}).answer() == "untrained");
}

TEST_CASE("in mode gate only the movement between gates is named, and mode spot takes over") {
  Performer box("-mode gate");
  box.teach();
  CHECK(box.answers() == "");
  const Reply reply = box.gate({figures::eight, 800});
  CHECK(reply.answer() == "eight");
  CHECK(reply.report("spotted eight").number(1) == doctest::Approx(780).epsilon(0.01));
  box.send("mode spot");
  CHECK(box.answers() == "circle, eight");
}

TEST_CASE("with a rate, frames that come all at once are evenly spaced") {
  using namespace figures;
  Performer box("-rate 50");
  const auto at_once = [&](const std::vector<Performer::Move>& moves) {
    Performance all = box.frames_of(moves);
    std::ranges::fill(all.times_ms, 0);
    return all;
  };
  play(box, {"record", {"circle"}}, at_once({{circle}}), "stop");
  play(box, {"record", {"eight"}}, at_once({{eight}}), "stop, wait");
  CHECK(listed(box) == "example 0 circle 980 50, example 1 eight 980 50");
  CHECK(play(box, at_once({{rest}, {eight}, {rest}, {circle}, {rest}})).answer() ==
        "eight, circle");
}

TEST_CASE("follow sends the gesture under way and its progress with each frame") {
  using namespace figures;
  for (const std::string mode : {"spot", "gate"}) {
    Performer box("-follow 1 -mode " + mode);
    box.teach();
    box.perform({{rest}});
    box.send("gate 1");
    const auto following =
        box.perform({{.figure = eight, .ms = 600, .to = 0.6}}).reports("following");
    REQUIRE(following.size() == 30);
    CHECK(following.back().text().starts_with("following eight"));
    CHECK(following.back().number(1) == doctest::Approx(0.6).epsilon(0.07));
    CHECK(following.back().number(2) > 0.5);
  }
}

TEST_CASE("ignored movement sets nothing off, and has no score") {
  using namespace figures;
  Performer box("-scores 1");
  box.teach();
  const Performance idle = box.frames_of({{rest}, {corner}, {rest}});
  CHECK(play(box, {"ignore", {}}, idle, "stop, wait").report_text("recorded") ==
        "recorded ignore 1");
  CHECK(box.perform_alone({corner}).transcript() == "");
  const std::vector<double> scores = box.perform_alone({eight}).report("scores").numbers();
  REQUIRE(scores.size() == 2);
  CHECK(scores[1] > scores[0]);
}

TEST_CASE("a lesson of nothing but ignore is untrained, and comes to rest") {
  Performer box;
  play(box, {"ignore", {}}, box.frames_of({{figures::rest}}), "stop, wait");
  CHECK(box.perform({{figures::circle, 500}}).answer() == "untrained");
  box.teach();
  CHECK(box.answers() == "circle, eight");
}

TEST_CASE("a frame, a spotted gesture and a gate allocate nothing") {
  using namespace figures;
  for (const std::string flags : {"", "-follow 1 -scores 1 -monitor 1", "-mode gate -follow 1"}) {
    CAPTURE(flags);
    Performer box(flags);
    box.teach();
    box.disconnect_outlets();
    std::size_t allocations = 0;
    const auto count = [&, inlet = box.inlet()](const Message& message) {
      PreparedMessage prepared(message);
      const std::size_t before = allocations_so_far();
      prepared.send_to(inlet);
      allocations += allocations_so_far() - before;
    };
    const Performance stream = box.frames_of({{rest}, {circle}, {eight}, {rest}});
    count({"gate", {Real{1}}});
    at_each_time(stream, [&](std::size_t i) { count(frame_message(stream.frames.row(i))); });
    count({"gate", {Real{0}}});
    CHECK(allocations == 0);
  }
}

TEST_CASE("a patch may clear the gestures from any outlet while one is being answered") {
  for (const std::string selector : {"following", "scores", "spotted", "float", "symbol"}) {
    Performer box("-follow 1 -scores 1");
    box.teach();
    bool has_cleared = false;
    box.on_output([&](const Output& output) {
      if (output.message.selector == selector && !std::exchange(has_cleared, true)) {
        box.feed_back("clear, 1 2 3");
      }
    });
    CHECK(box.perform_alone({figures::circle}).errors.empty());
    CHECK(has_cleared);
    box.send("undo");
    CHECK(box.answers() == "circle, eight");
  }
}

}  // namespace discern::testing
