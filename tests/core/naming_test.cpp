#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <numbers>
#include <sstream>

#include "core/methods/motion/namer.hpp"
#include "core/signal/motion/channel_map.hpp"
#include "core/signal/motion/stillness.hpp"
#include "core/signal/motion/time_bins.hpp"

namespace discern::test {
namespace {

constexpr float whole_turn = 2 * std::numbers::pi_v<float>;

// A frame for each phase from 0 to 1.
using Trajectory = std::function<std::vector<float>(float)>;

Movement played(const Trajectory& path, float duration_ms = 1000, float frame_ms = 10) {
  Movement movement;
  for (int i = 0; static_cast<float>(i) * frame_ms <= duration_ms; ++i) {
    movement.times_ms.push_back(static_cast<float>(i) * frame_ms);
    movement.frames.add_row(path(movement.times_ms.back() / duration_ms));
  }
  return movement;
}

Trajectory loop_of(float turns, float radius = 1, float centre = 0) {
  return [=](float t) {
    return std::vector{centre + radius * std::cos(whole_turn * turns * t),
                       centre + radius * std::sin(whole_turn * turns * t)};
  };
}

// A second of the path between two rests, with noise throughout.
Movement between_rests(const Trajectory& path, float before_s, float after_s, float noise = 0) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  const float seconds = before_s + 1 + after_s;
  return played(
      [&](float t) {
        std::vector<float> frame = path(std::clamp(t * seconds - before_s, 0.0F, 1.0F));
        for (float& value : frame) value += noise * normal(random);
        return frame;
      },
      1000 * seconds);
}

// The takes go to the classes in turn.
MovementSet lesson_of_takes(std::vector<Movement> takes, std::size_t class_count) {
  MovementSet set{std::move(takes), {}, class_count, {}};
  for (std::size_t t = 0; t < set.takes.size(); ++t)
    set.classes.push_back(static_cast<std::int32_t>(t % class_count));
  return set;
}

MovementSet three_loops() {
  return lesson_of_takes({played(loop_of(1)), played(loop_of(-1)), played(loop_of(2))}, 3);
}

struct TaughtNamer {
  explicit TaughtNamer(const MovementSet& set)
      : namer(set, 1, Stop()), scratch(namer.scratch_size()), probabilities(set.class_count) {}

  std::ptrdiff_t name(const Movement& movement) {
    namer.name(movement.view(), scratch.data(), probabilities);
    return std::ranges::max_element(probabilities) - probabilities.begin();
  }

  Namer namer;
  std::vector<float> scratch;
  std::vector<float> probabilities;
};

std::vector<float> mapped_after(const Movement& lesson, const Movement& stream) {
  const ChannelMap map(lesson_of_takes({lesson}, 1));
  Grid<float> mapped = stream.frames;
  for (std::size_t i = 0; i < mapped.rows(); ++i)
    map.apply(stream.frames.row(i), i > 0 ? mapped.row(i - 1) : std::span<float>(), mapped.row(i));
  return mapped.values;
}

Trajectory wrapped_ramp(float from, float to, float bottom, float period) {
  return [=](float t) {
    const float angle = std::lerp(from, to, t);
    return std::vector{angle - period * std::floor((angle - bottom) / period)};
  };
}

MovementSet knocks_in(const std::filesystem::path& file) {
  const std::map<std::string, std::int32_t> classes{{"early", 0}, {"spread", 1}, {"late", 2}};
  MovementSet set{{}, {}, classes.size(), {}};
  std::ifstream lines(file);
  for (std::string line, label; std::getline(lines, line);) {
    std::istringstream words(line);
    words >> label;
    set.classes.push_back(classes.at(label));
    Movement& take = set.takes.emplace_back();
    for (float value = 0; words >> value;) {
      take.frames.add_row({&value, 1});
      take.times_ms.push_back(10 * static_cast<float>(take.times_ms.size()));
    }
  }
  return set;
}

const std::filesystem::path knock_cases = DISCERN_SOURCE_DIR "/../shared/cases";

}  // namespace

TEST_CASE("rests at the ends of a movement are trimmed, noisy or not") {
  for (const float noise : {0.0F, 0.02F}) {
    const Movement movement = between_rests(loop_of(1), 2, 3, noise);
    const MovementView moving = without_stillness(movement.view());
    CHECK(std::abs(moving.times_ms.front() - 2000) <= 40);
    CHECK(std::abs(moving.times_ms.back() - 3000) <= 40);
  }
}

TEST_CASE("an activity that never rests is not trimmed") {
  const Movement shake = played(loop_of(40), 8000);
  CHECK(without_stillness(shake.view()).size() == shake.times_ms.size());
}

TEST_CASE("time bins hold the means of a line, however its frames are spaced") {
  const std::vector<float> times{0, 1, 1, 5, 8};
  std::vector<float> bins(4);
  average_into_bins({times, times}, bins);
  for (std::size_t i = 0; i < 4; ++i)
    CHECK(bins[i] == doctest::Approx(2 * static_cast<double>(i) + 1));
}

TEST_CASE("one take names a movement at another rate, size or place, and between rests") {
  TaughtNamer taught(three_loops());
  for (const auto& [index, turns] : {std::pair{0, 1.0F}, {1, -1.0F}, {2, 2.0F}}) {
    for (const Movement& movement :
         {played(loop_of(turns), 1000, 20), played(loop_of(turns), 700, 5),
          played(loop_of(turns, 1.4F)), played(loop_of(turns, 1, 50)),
          between_rests(loop_of(turns), 4, 1, 0.002F)}) {
      CHECK(taught.name(movement) == index);
      CHECK(taught.probabilities[index] > 0.8F);
    }
  }
}

TEST_CASE("one shape taught in two places is named by its place") {
  TaughtNamer taught(lesson_of_takes({played(loop_of(1, 1, 0)), played(loop_of(1, 1, 5))}, 2));
  CHECK(taught.name(played(loop_of(1, 1.1F, 0.5F))) == 0);
  CHECK(taught.name(played(loop_of(1, 1.1F, 4.5F))) == 1);
}

TEST_CASE("a 40 ms tap and two shakes of 8 s are told apart") {
  const auto tap = [](float t) { return std::vector{1 - std::abs(2 * t - 1), 0.0F}; };
  TaughtNamer taught(
      lesson_of_takes({played(tap, 40), played(loop_of(16), 8000), played(loop_of(48), 8000)}, 3));
  CHECK(taught.name(played(tap, 50, 5)) == 0);
  CHECK(taught.name(played(loop_of(15), 7000)) == 1);
  CHECK(taught.name(played(loop_of(45), 7000)) == 2);
}

TEST_CASE("a class alone is certain, and two that were taught alike are even") {
  TaughtNamer alone(lesson_of_takes({played(loop_of(1))}, 1));
  alone.name(played(loop_of(2)));
  CHECK(alone.probabilities[0] == 1);
  TaughtNamer alike(lesson_of_takes(std::vector(6, played(loop_of(1))), 2));
  alike.name(played(loop_of(1)));
  CHECK(std::abs(alike.probabilities[0] - 0.5F) < 0.3F);
}

TEST_CASE("a single frame, a motionless movement and a huge one get probabilities") {
  const Movement still = played(loop_of(0));
  for (const MovementSet& set : {three_loops(), lesson_of_takes({still, still, still}, 3)}) {
    TaughtNamer taught(set);
    for (const Movement& movement : {played(loop_of(1), 1), still, played(loop_of(1, 1e15F))}) {
      taught.name(movement);
      const std::vector<float>& p = taught.probabilities;
      CHECK(p[0] + p[1] + p[2] == doctest::Approx(1));
    }
  }
}

TEST_CASE("speed and size are ratios to the class's takes") {
  TaughtNamer taught(three_loops());
  const Namer::Ratios ratios =
      taught.namer.ratios(played(loop_of(1, 3), 500, 5).view(), 0, taught.scratch.data());
  CHECK(ratios.speed == doctest::Approx(2).epsilon(0.02));
  CHECK(ratios.size == doctest::Approx(3).epsilon(0.02));
}

TEST_CASE("training a namer can be stopped") {
  Stop stop;
  stop.request();
  CHECK_THROWS_AS(Namer(three_loops(), 1, stop), Stopped);
}

TEST_CASE("knocks that differ only in when they come are all named" *
          doctest::skip(!std::filesystem::exists(knock_cases))) {
  TaughtNamer taught(knocks_in(knock_cases / "two-knocks-train.txt"));
  const MovementSet test = knocks_in(knock_cases / "two-knocks-test.txt");
  REQUIRE(test.takes.size() == 30);
  for (std::size_t t = 0; t < 30; ++t) CHECK(taught.name(test.takes[t]) == test.classes[t]);
}

TEST_CASE("an angle is unwrapped, whether or not the lesson crossed its wrap") {
  for (const float period : {360.0F, whole_turn}) {
    for (const float bottom : {0.0F, -period / 2}) {
      const auto ramp = [&](float from, float to) {
        return played(wrapped_ramp(bottom + from * period, bottom + to * period, bottom, period));
      };
      for (const Movement& lesson : {ramp(0.8F, 1.2F), ramp(0.3F, 0.4F)}) {
        const std::vector<float> mapped = mapped_after(lesson, ramp(0.9F, 2.4F));
        for (std::size_t i = 1; i < mapped.size(); ++i)
          REQUIRE((mapped[i] - mapped[i - 1]) / period == doctest::Approx(0.015).epsilon(1e-4));
      }
    }
  }
}

TEST_CASE("a still sensor that jitters around 179.9 degrees stays still") {
  const Movement jitter = played([](float t) {
    return std::vector{std::remainder(179.9F + 0.3F * std::sin(200 * t), 360.0F)};
  });
  for (const float reach : {2.0F, 60.0F}) {
    const auto [least, most] =
        std::ranges::minmax(mapped_after(played(wrapped_ramp(-reach, reach, -180, 360)), jitter));
    CHECK(most - least < 0.61F);
  }
}

TEST_CASE("a switch and a violent accelerometer are not taken for angles") {
  const Movement button = played([](float t) { return std::vector{t < 0.5F ? 0.0F : 5.0F}; });
  const Movement shake = played([](float t) { return std::vector{3 * std::sin(200 * t)}; });
  CHECK(mapped_after(button, button) == button.frames.values);
  CHECK(mapped_after(shake, shake) == shake.frames.values);
}

TEST_CASE("a quaternion's sign means nothing, in the lesson or on stage") {
  const Trajectory turn = [](float t) {
    const float sine = std::sin(3 * t);
    return std::vector{t, std::cos(3 * t), 0.6F * sine, 0.48F * sine, 0.64F * sine};
  };
  std::mt19937 random(1);
  const Trajectory flipping = [&](float t) {
    std::vector<float> frame = turn(t);
    const float sign = t == 0 || random() % 2 == 0 ? -1 : 1;
    for (float& part : std::span(frame).subspan(1)) part *= sign;
    return frame;
  };
  for (const Movement& lesson : {played(turn), played(flipping)})
    CHECK(mapped_after(lesson, played(flipping)) == played(turn).frames.values);
}

}  // namespace discern::test
