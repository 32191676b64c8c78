#include <algorithm>
#include <cmath>
#include <numbers>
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

// A noisy point in a plane, sensed at any rate, which counts what it sets off.
struct Pointer {
  double rate;
  double noise;
  bool in_pixels = false;  // whole ones, 50 to the unit
  Box box{"discern.gesture -mode auto", 1, 3};
  std::mt19937 random{7};
  double owed_ms = 0;

  void frame(double x, double y) {
    std::normal_distribution<double> normal;
    const auto sensed = [&](double value) {
      value += noise * normal(random);
      return static_cast<Real>(in_pixels ? std::round(50 * value) : value);
    };
    PreparedMessage(Message{"list", {sensed(x), sensed(y)}}).send_to(box.inlet());
    for (owed_ms += 1000 / rate; owed_ms > 0; owed_ms -= tick_ms) tick();
  }
  void rest(double seconds) {
    for (int i = 0; i < seconds * rate; ++i) frame(0, 0);
  }
  void circles(int count, double seconds_each = 0.6) {
    for (int i = 0; i < seconds_each * count * rate; ++i) {
      const double angle = 2 * std::numbers::pi * i / (seconds_each * rate);
      frame(std::sin(angle), 1 - std::cos(angle));
    }
  }
  void tap() {
    for (int i = 0; (i + 0.5) / rate < 0.04; ++i)
      frame(std::sin(std::numbers::pi * (i + 0.5) / rate / 0.04), 0);
  }
  long found() { return std::ranges::count(box.take_reply().order(), '1'); }
  long found_of_20_circles() {
    rest(0.8);
    found();
    for (int i = 0; i < 20; ++i) {
      circles(1);
      rest(0.8);
    }
    return found();
  }
};

template <class Check>
void for_each_pointer(std::initializer_list<double> rates, Check check) {
  for (const double rate : rates) {
    for (const double noise : {0.0, 0.002, 0.02}) {
      CAPTURE(rate);
      CAPTURE(noise);
      Pointer pointer{rate, noise};
      check(pointer);
    }
  }
}

// Without noise, the only changes that these show are a movement's large ones.
template <class Check>
void for_each_slow_clean_pointer(Check check) {
  for (const double rate : {15, 20, 25, 30}) {
    for (const bool in_pixels : {false, true}) {
      CAPTURE(rate);
      CAPTURE(in_pixels);
      Pointer pointer{rate, 0, in_pixels};
      check(pointer);
    }
  }
}

}  // namespace

TEST_CASE("a slow, clean stream that opens on a movement loses none of those after it") {
  for (const int opening_circles : {1, 12}) {
    for (const bool stray : {false, true}) {
      CAPTURE(opening_circles);
      CAPTURE(stray);
      for_each_slow_clean_pointer([&](Pointer& pointer) {
        if (stray) pointer.frame(100, 100);
        pointer.circles(opening_circles, 0.5);
        pointer.rest(0.3);
        pointer.found();
        for (int i = 0; i < 20; ++i) {
          pointer.circles(1, 0.5);
          pointer.rest(0.3);
        }
        CHECK(pointer.found() == 20);
      });
    }
  }
}

TEST_CASE("a fast shake in a slow, clean stream is one movement") {
  for_each_slow_clean_pointer([](Pointer& pointer) {
    pointer.rest(1);
    pointer.circles(48, 1.0 / 6);
    pointer.rest(0.5);
    CHECK(pointer.found() == 1);
  });
}

TEST_CASE("channels that count in different steps may flicker without setting anything off") {
  Pointer pointer{30, 0};
  pointer.rest(1);
  for (int i = 0; i < 20; ++i) {
    for (int frame = 0; frame < 3; ++frame) pointer.frame(i % 2 ? 0.02 : 0, i % 2 ? 0 : 0.03);
    pointer.rest(2);
  }
  CHECK(pointer.box.take_reply().transcript() == "");
}

TEST_CASE("a stray first frame does not deafen auto mode") {
  for_each_pointer({30, 60, 200}, [](Pointer& pointer) {
    pointer.frame(300, 200);
    CHECK(pointer.found_of_20_circles() == 20);
  });
}

TEST_CASE("a movement of eight seconds is found, and so are those after it") {
  for_each_pointer({30, 60, 200}, [](Pointer& pointer) {
    pointer.rest(1);
    pointer.circles(14);
    pointer.rest(0.5);
    CHECK(pointer.found() == 1);
    CHECK(pointer.found_of_20_circles() == 20);
  });
}

TEST_CASE("a movement that is too long gets one error, and those after it are found") {
  for_each_pointer({30, 60, 200}, [](Pointer& pointer) {
    pointer.rest(1);
    pointer.circles(40);
    const Reply reply = pointer.box.take_reply();
    CHECK(reply.from(Outlet::label) == "");
    REQUIRE(reply.errors.size() == 1);
    CHECK(reply.errors[0].find("longest") != std::string::npos);
    CHECK(pointer.found_of_20_circles() == 20);
  });
}

TEST_CASE("a tap of 40 ms is a movement, unless 'shortest' asks for more") {
  for_each_pointer({60, 100, 500}, [](Pointer& pointer) {
    pointer.rest(1);
    for (int i = 0; i < 10; ++i) {
      pointer.tap();
      pointer.rest(0.5);
      CHECK(pointer.box.take_reply().order() == "221");
    }
    pointer.box.send("shortest 200");
    pointer.tap();
    pointer.rest(0.5);
    CHECK(pointer.found() == 0);
  });
}

TEST_CASE("noise and single stray frames set nothing off") {
  for_each_pointer({10, 30, 60, 200}, [](Pointer& pointer) {
    pointer.rest(25);
    for (int size = 1; size <= 10; ++size) {
      pointer.frame(size, 0);
      pointer.rest(0.8);
    }
    CHECK(pointer.box.take_reply().transcript() == "");
  });
}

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
  CHECK(drag(150) == "223");
}

}  // namespace discern::testing
