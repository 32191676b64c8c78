#include <cmath>
#include <random>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// Counts what a stream at about 100 frames a second sets off.
struct Accelerometer {
  Box box{"discern.gesture -mode auto", 1, 3};
  std::mt19937 random{4};
  double noise = 0.01;
  double grain = 1e-6;

  // Gravity along `tilt`, with a shake of this size.
  Reply stream(double seconds, double tilt, double shake) {
    std::normal_distribution<double> normal;
    for (int frame = 0; frame < seconds * 100; ++frame) {
      const auto sensed = [&](double value) {
        return static_cast<Real>(std::round((value + noise * normal(random)) / grain) * grain);
      };
      PreparedMessage(Message{"list",
                              {sensed(std::sin(tilt) + shake * std::sin(frame * 0.19)), sensed(0),
                               sensed(std::cos(tilt))}})
          .send_to(box.inlet());
      for (int ticks = 0; ticks < 7; ++ticks) tick();
    }
    return box.take_reply();
  }
};

}  // namespace

TEST_CASE("a gated movement gives evenly spaced points, whatever its speed") {
  Box box("discern.gesture -points 5 -position 1 -size 1", 1, 3);
  const std::string expected = "2: 1, 2: 0, 1: list 0 0 2 0 3.75 0.25 4 2 4 4";
  CHECK(box.send("9 9, gate 1, 0 0, 4 0, 4 4, gate 0, 9 9").transcript() == expected);
  CHECK(box.send("gate 1, 0 0, 0 0, 0.5 0, 1 0, 4 0, 4 0, gate 1, 4 3.5, 4 4, gate 0, gate 0")
            .transcript() == expected);
}

TEST_CASE("position and size are ignored unless they are asked for") {
  Box box("discern.gesture -points 2", 1, 3);
  const std::string line = "gate 1, 100, 140, gate 0";
  CHECK(box.send(line).from(Outlet::label) == "list -0.5 0.5");
  CHECK(box.send("size 1, " + line).from(Outlet::label) == "list -20 20");
  CHECK(box.send("size 0, position 1, " + line).from(Outlet::label) == "list 119.5 120.5");
  CHECK(box.send("gate 1, 7, gate 0, gate 1, gate 0").from(Outlet::label) == "list 7 7");
}

TEST_CASE("a bad frame is refused, and the movement goes on") {
  Box box("discern.gesture -points 2 -size 1", 1, 3);
  box.send("gate 1, 0");
  CHECK(box.send("1 2").errors.size() == 1);
  CHECK(box.send("list x, bogus, gate, points 1").errors.size() == 4);
  CHECK(box.send("8, gate 0").from(Outlet::label) == "list -4 4");
}

TEST_CASE("a very long movement keeps its shape") {
  Box box("discern.gesture -points 3 -size 1", 1, 3);
  box.send("gate 1");
  for (int frame = 0; frame <= 70'000; ++frame) pd_float(box.inlet(), static_cast<t_float>(frame));
  CHECK(box.send("gate 0").outputs.back().message.number(2) ==
        doctest::Approx(35'000).epsilon(0.001));
}

TEST_CASE("an accelerometer sets off one gesture for each shake, and none at rest") {
  for (const auto& [noise, grain] :
       {std::pair{0.01, 1e-6}, {0.03, 1e-6}, {0.004, 1.0 / 64}, {0.0, 1e-6}}) {
    Accelerometer sensor{.noise = noise, .grain = grain};
    CAPTURE(sensor.noise);
    for (const double tilt : {0.0, 1.0, 2.0}) {
      CHECK(sensor.stream(20, tilt, 0).transcript() == "");
      CHECK(sensor.stream(0.66, tilt, 0.6).order() == "2");
      CHECK(sensor.stream(0.5, tilt, 0).order() == "21");
    }
  }
}

TEST_CASE("a movement ends when a mouse falls silent, and one that is too long is dropped") {
  Box box("discern.gesture -mode auto -threshold 1 -longest 1000", 1, 3);
  const auto drag = [&](int frames) {
    std::string order;
    for (int frame = 0; frame < frames; ++frame) {
      order += box.send(text(5 * frame, " 0")).order();
      order += box.advance(10).order();
    }
    return order + box.advance(200).order();
  };
  CHECK(drag(40) == "221");
  CHECK(drag(3) == "");
  CHECK(drag(150) == "22");
}

}  // namespace discern::testing
