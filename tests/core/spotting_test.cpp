#include <doctest/doctest.h>

#include <functional>
#include <numbers>
#include <random>

#include "core/methods/motion/spotter.hpp"

namespace discern::test {
namespace {

using GesturePath = std::function<std::vector<float>(float)>;  // of the progress, from 0 to 1

constexpr float whole_circle = 2 * std::numbers::pi_v<float>;

std::vector<float> circle_path(float t) {
  return {std::cos(whole_circle * t) - 1, std::sin(whole_circle * t)};
}
std::vector<float> eight_path(float t) {
  return {std::sin(2 * whole_circle * t), 1 - std::cos(whole_circle * t)};
}
std::vector<float> zigzag_path(float t) {
  return {3 * t, 2 * std::abs(std::remainder(2 * t, 1.0F)) * 2};
}
std::vector<float> circle_with_tail(float t) {
  return t < 0.6F ? circle_path(t / 0.6F) : std::vector<float>{8 * (t - 0.6F), 0};
}

// Writes a stream in which each path starts where the one before it ended.
struct Performance {
  std::size_t channels = 2;
  float frame_ms = 10;
  Movement movement = {};
  std::vector<float> ends_ms = {};  // of the paths

  Performance& play(const GesturePath& path, float duration_ms, float size = 1) {
    if (movement.times_ms.empty()) add(std::vector<float>(channels));
    const std::vector<float> from = movement.frames.copy_row(movement.frames.rows() - 1);
    const int frames = static_cast<int>(std::lround(duration_ms / frame_ms));
    for (int i = 1; i <= frames; ++i) {
      std::vector<float> frame = path(static_cast<float>(i) / static_cast<float>(frames));
      frame.resize(channels);
      for (std::size_t c = 0; c < channels; ++c) frame[c] = from[c] + size * frame[c];
      add(frame);
    }
    if (size != 0) ends_ms.push_back(movement.times_ms.back());
    return *this;
  }

  Performance& rest(float duration_ms) { return play(circle_path, duration_ms, 0); }

  void add(const std::vector<float>& frame) {
    movement.times_ms.push_back(frame_ms * static_cast<float>(movement.times_ms.size()));
    movement.frames.add_row(frame);
  }
};

MovementSet gesture_lesson(const std::vector<std::pair<GesturePath, float>>& gestures,
                           const Performance& blank = {}) {
  MovementSet set;
  for (const auto& [path, duration_ms] : gestures) {
    set.takes.push_back(Performance(blank).rest(300).play(path, duration_ms).rest(300).movement);
    set.classes.push_back(static_cast<std::int32_t>(set.class_count++));
  }
  return set;
}

MovementSet three_shapes() {
  return gesture_lesson({{circle_path, 1000}, {eight_path, 1200}, {zigzag_path, 900}});
}

Spotter spotter_of(const MovementSet& set) {
  return Spotter(std::make_shared<const SpottingModel>(set, 1, Stop()));
}

struct SpotsHeard {
  std::string classes;  // a digit for each
  std::vector<Spotter::Spot> spots;
  std::vector<double> times_ms;
};

// Plays the stream as a host would, keeping the deadlines.
SpotsHeard spots_in(const MovementSet& set, const Movement& stream, float sensitivity = 0.5F) {
  Spotter spotter = spotter_of(set);
  SpotsHeard heard;
  const auto note = [&](const std::optional<Spotter::Spot>& spot, double now_ms) {
    if (!spot) return;
    heard.classes += std::to_string(spot->class_index);
    heard.spots.push_back(*spot);
    heard.times_ms.push_back(now_ms);
  };
  const auto wait_until = [&](double now_ms) {
    for (auto due = spotter.deadline_ms(); due && *due < now_ms; due = spotter.deadline_ms()) {
      note(spotter.time_passed(*due, sensitivity), *due);
    }
  };
  for (std::size_t i = 0; i < stream.times_ms.size(); ++i) {
    wait_until(stream.times_ms[i]);
    note(spotter.frame(stream.frames.row(i), stream.times_ms[i], sensitivity), stream.times_ms[i]);
  }
  wait_until(stream.times_ms.back() + 60'000);
  CHECK_FALSE(spotter.deadline_ms());
  return heard;
}

template <class Keep>
Movement only_frames(const Movement& movement, Keep keep) {
  Movement kept;
  for (std::size_t i = 0; i < movement.times_ms.size(); ++i) {
    if (i > 0 && !keep(i)) continue;
    kept.frames.add_row(movement.frames.row(i));
    kept.times_ms.push_back(movement.times_ms[i]);
  }
  return kept;
}

Performance three_shapes_played(float frame_ms = 10) {
  Performance stage{.frame_ms = frame_ms};
  stage.rest(700).play(zigzag_path, 1100, 0.8F).rest(500).play(circle_path, 800, 1.3F).rest(2000);
  return stage.play(eight_path, 1200).rest(1000);
}

TEST_CASE("shapes taught once are spotted as they end, at other places, sizes and speeds") {
  const Performance stage = three_shapes_played();
  const SpotsHeard heard = spots_in(three_shapes(), stage.movement);
  REQUIRE(heard.classes == "201");
  for (std::size_t i = 0; i < 3; ++i) CHECK(std::abs(heard.times_ms[i] - stage.ends_ms[i]) < 150);
  CHECK(heard.spots[0].speed == doctest::Approx(900.0 / 1100).epsilon(0.1));
  CHECK(heard.spots[1].speed == doctest::Approx(1000.0 / 800).epsilon(0.1));
  CHECK(heard.spots[0].size == doctest::Approx(0.8).epsilon(0.05));
  CHECK(heard.spots[1].size == doctest::Approx(1.3).epsilon(0.05));
}

TEST_CASE("spotting does not depend on how frames are timed") {
  Movement stream = three_shapes_played().movement;
  std::mt19937 random(1);
  SUBCASE("a third of the rate") { stream = three_shapes_played(30).movement; }
  SUBCASE("five times the rate") { stream = three_shapes_played(2).movement; }
  SUBCASE("jitter") {
    for (float& time : stream.times_ms) time += static_cast<float>(random() % 10);
  }
  SUBCASE("dropped frames") {
    stream = only_frames(stream, [&](std::size_t) { return random() % 5 != 0; });
  }
  SUBCASE("bursts with one time") {
    for (float& time : stream.times_ms) time = 40 * std::ceil(time / 40);
  }
  SUBCASE("frames only on change") {
    stream = only_frames(stream, [&](std::size_t i) {
      return !std::ranges::equal(stream.frames.row(i), stream.frames.row(i - 1));
    });
  }
  CHECK(spots_in(three_shapes(), stream).classes == "201");
}

TEST_CASE("a gesture taught alone is spotted, and other shapes are not") {
  CHECK(spots_in(gesture_lesson({{circle_path, 1000}}), three_shapes_played().movement).classes ==
        "0");
}

TEST_CASE("a plain gesture of a body, taught alone, is spotted though the joints stray") {
  const auto duck = [](float stray) {
    return [stray](float t) {
      std::vector<float> frame;
      for (int joint = 0; joint < 12; ++joint) {
        const float wander = std::sin(whole_circle * t * static_cast<float>(1 + joint % 3));
        frame.push_back(std::cos(whole_circle * t) - 1 +
                        (joint % 2 == 0 ? stray : -stray) * wander);
      }
      return frame;
    };
  };
  const Performance body{.channels = 12};
  Performance stage = body;
  stage.rest(700).play(duck(0.55F), 1100).rest(1000).play(zigzag_path, 1000, 3).rest(1000);
  CHECK(spots_in(gesture_lesson({{duck(0.1F), 1000}}, body), stage.movement).classes == "0");
}

TEST_CASE("the same gesture with no pause is spotted each time") {
  Performance stage;
  stage.rest(500)
      .play(circle_path, 1000)
      .play(circle_path, 1000)
      .play(circle_path, 1000)
      .rest(1000);
  CHECK(spots_in(three_shapes(), stage.movement).classes == "000");
}

TEST_CASE("a gesture that is the start of another waits to see which it is") {
  Performance stage;
  stage.rest(500).play(circle_with_tail, 1800).rest(800).play(circle_path, 1000).rest(2000);
  const SpotsHeard heard =
      spots_in(gesture_lesson({{circle_path, 1000}, {circle_with_tail, 1700}}), stage.movement);
  REQUIRE(heard.classes == "10");
  CHECK(heard.times_ms[1] - stage.ends_ms[1] < 500);
}

TEST_CASE("a 40 ms tap and an 8 s shake are spotted in one stream") {
  const GesturePath tap = [](float t) {
    return std::vector<float>{0, 3 * std::sin(whole_circle * t / 2)};
  };
  const auto shake = [](float cycles) -> GesturePath {
    return [=](float t) { return std::vector<float>{std::sin(whole_circle * cycles * t), 0}; };
  };
  Performance stage{.frame_ms = 5};
  stage.rest(500).play(tap, 40).rest(900).play(shake(45), 8000).rest(900).play(tap, 40).rest(3000);
  const MovementSet set = gesture_lesson({{tap, 40}, {shake(40), 8000}}, {.frame_ms = 5});
  CHECK(spots_in(set, stage.movement).classes == "010");
}

TEST_CASE("a vee is spotted whole, though its middle is a smaller vee") {
  const GesturePath vee = [](float t) { return std::vector{2 * t, 3 * std::abs(t - 0.5F) - 1.5F}; };
  const MovementSet set =
      gesture_lesson({{circle_path, 800}, {zigzag_path, 800}, {vee, 800}}, {.frame_ms = 20});
  const SpotsHeard heard =
      spots_in(set, Performance{.frame_ms = 20}.rest(1000).play(vee, 900).rest(1000).movement);
  REQUIRE(heard.classes == "2");
  CHECK(heard.spots[0].end_ms - heard.spots[0].start_ms == doctest::Approx(900).epsilon(0.15));
  CHECK(heard.spots[0].size == doctest::Approx(1).epsilon(0.1));
}

TEST_CASE("spotting goes on after a whole turn, which negates a quaternion and adds to an angle") {
  // Performances of two angles in radians: a flip, and a twist about another axis.
  const GesturePath flip = [](float t) { return std::vector{whole_circle * t, 0.0F}; };
  const MovementSet angles = gesture_lesson({{circle_path, 1000}, {flip, 1000}});
  Performance stream;
  for (int turn = 0; turn < 3; ++turn)
    stream.rest(700).play(flip, 1000).rest(700).play(circle_path, 1000);
  stream.rest(1000);
  CHECK(spots_in(angles, stream.movement).classes == "101010");

  const auto as_quaternions = [](Movement movement) {
    Grid<float> frames;
    for (std::size_t i = 0; i < movement.frames.rows(); ++i) {
      const float a = movement.frames.row(i)[0] / 2;
      const float b = movement.frames.row(i)[1] / 2;
      frames.add_row(std::vector{std::cos(a) * std::cos(b), std::sin(a) * std::cos(b),
                                 std::cos(a) * std::sin(b), std::sin(a) * std::sin(b)});
    }
    movement.frames = frames;
    return movement;
  };
  MovementSet quaternions = angles;
  for (Movement& take : quaternions.takes) take = as_quaternions(take);
  CHECK(spots_in(quaternions, as_quaternions(stream.movement)).classes == "101010");
}

TEST_CASE("one channel is enough for spotting") {
  const GesturePath up = [](float t) { return std::vector<float>{std::sin(whole_circle * t / 2)}; };
  const GesturePath down = [](float t) {
    return std::vector<float>{-std::sin(whole_circle * t / 2)};
  };
  Performance stage{.channels = 1};
  stage.rest(500).play(down, 700).rest(1500).play(up, 500).rest(1500).play(down, 600).rest(1500);
  const MovementSet set = gesture_lesson({{up, 600}, {down, 600}}, {.channels = 1});
  CHECK(spots_in(set, stage.movement).classes == "101");
}

TEST_CASE("a still, noisy sensor sets nothing off at any sensitivity") {
  Movement stream = Performance().rest(120'000).movement;
  std::mt19937 random(1);
  for (float& value : stream.frames.values)
    value = 179.9F + static_cast<float>(random() % 100) / 500;
  CHECK(spots_in(three_shapes(), stream, 1).classes.empty());
}

TEST_CASE("an ignored movement stops setting off the gesture that it is like") {
  const GesturePath oval = [](float t) {
    return std::vector<float>{circle_path(t)[0], 0.6F * circle_path(t)[1]};
  };
  Performance stage;
  stage.rest(500).play(oval, 1100).rest(800).play(circle_path, 1100).rest(800);
  MovementSet set = three_shapes();
  REQUIRE(spots_in(set, stage.movement).classes == "00");
  set.ignored.push_back(Performance().rest(500).play(oval, 1000).rest(500).movement);
  const SpotsHeard heard = spots_in(set, stage.movement);
  REQUIRE(heard.classes == "0");
  CHECK(heard.times_ms[0] > stage.ends_ms[1] - 500);
}

TEST_CASE("following names the gesture under way and its progress") {
  Spotter spotter = spotter_of(three_shapes());
  const Movement stream = Performance().rest(1000).play(eight_path, 1500).movement;
  for (std::size_t i = 0; i < stream.times_ms.size(); ++i) {
    spotter.frame(stream.frames.row(i), stream.times_ms[i], 0.5F);
    const Spotter::Following following = spotter.follow();
    const float progress = (stream.times_ms[i] - 1000) / 1500;
    if (progress < 0) CHECK(following.probability < 0.1);
    if (progress < 0.4F) continue;
    CHECK(following.class_index == 1);
    CHECK(std::abs(following.progress - progress) < 0.1);
  }
}

TEST_CASE("spotting goes on after a wild frame and after an hour's silence") {
  Movement stream = three_shapes_played().movement;
  stream.frames.row(5)[0] = 3e38F;
  stream.frames.row(6)[0] = -3e38F;
  for (std::size_t i = 10; i < stream.times_ms.size(); ++i) stream.times_ms[i] += 3'600'000;
  CHECK(spots_in(three_shapes(), stream).classes == "201");
}

TEST_CASE("a lesson that never moves spots nothing") {
  MovementSet set{{Performance().rest(500).movement}, {0}, 1, {}};
  CHECK(spots_in(set, three_shapes_played().movement, 1).classes.empty());
}

}  // namespace
}  // namespace discern::test
