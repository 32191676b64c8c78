// Naming movements whose start and end are given, and sensors that turn.
#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>

#include "tests/bench/motion.hpp"

namespace discern::testing {
namespace {

double percent_named(const MotionSet& set, int each) {
  double sum = 0;
  for (const MotionDraw& draw : set.draws.at(each)) {
    Box box("discern.motion -mode gate");
    set.record(box, draw.teach);
    faultless(box.send("train, wait"));
    for (const std::size_t number : draw.test) {
      const MotionTake& take = set.takes.at(number);
      const Reply reply =
          faultless(play(box, {"gate", {Real{1}}}, evenly_spaced(take.frames, set.rate), "gate 0"));
      if (reply.answer() == take.label) sum += 100 / static_cast<double>(draw.test.size());
    }
  }
  return sum / static_cast<double>(set.draws.at(each).size());
}

// Each quaternion of each frame, with a chance of a half.
MotionSet with_flipped_quaternions(MotionSet set) {
  std::mt19937 random(1);
  for (auto& [number, take] : set.takes) {
    for (std::size_t i = 0; i < take.frames.rows(); ++i) {
      for (std::size_t c = 0; c < set.channels.size(); ++c) {
        if (!set.channels[c].ends_with("q0") || random() % 2 == 0) continue;
        for (float& value : take.frames.row(i).subspan(c, 4)) value = -value;
      }
    }
  }
  return set;
}

// Yaw, pitch and roll in degrees at 100 Hz, swinging by these amounts about a yaw of 179.9.
Performance compass(std::array<double, 3> swing, double seconds, std::mt19937& random) {
  std::normal_distribution<double> noise(0, 0.3);
  Grid<float> frames;
  for (int i = 0; i < 100 * seconds; ++i) {
    const double wave = std::sin(2 * std::numbers::pi * i / (100 * seconds));
    const auto angle = [&](double degrees) {
      return static_cast<float>(std::remainder(degrees + noise(random), 360));
    };
    frames.add_row(
        std::array{angle(179.9 + swing[0] * wave), angle(swing[1] * wave), angle(swing[2] * wave)});
  }
  return evenly_spaced(frames, 100);
}

}  // namespace

void bench_motion_naming() {
  std::map<int, double> means;
  for (const auto& [name, rate] : motion_rates) {
    const MotionSet set(name);
    std::printf("  %-13s", name.c_str());
    for (const int each : takes_per_class) {
      const double percent = percent_named(set, each);
      means[each] += percent / static_cast<double>(motion_rates.size());
      std::printf(" %6.1f", percent);
    }
    std::printf("\n");
  }
  print_at_least("named from 1 take per class", means[1], 89, " %");
  print_at_least("named from 3 takes per class", means[3], 95.5, " %");
}

void bench_motion_rotations() {
  const MotionSet vive("vive");
  const MotionSet flipped = with_flipped_quaternions(vive);
  for (const int each : takes_per_class) {
    print_at_least(text("vive from ", each, ", quaternions flipped"), percent_named(flipped, each),
                   percent_named(vive, each) - 2, " %");
  }

  std::mt19937 random(1);
  Box box("discern.motion -backup 0");
  const std::map<std::string, std::array<double, 3>> swings{
      {"no", {40, 0, 0}}, {"yes", {0, 30, 0}}, {"maybe", {0, 0, 30}}};
  for (const auto& [label, swing] : swings) {
    faultless(play(box, {"record", {label}}, compass(swing, 1, random), "stop, wait"));
  }
  const Reply still = faultless(play(box, compass({}, 600, random)));
  print_at_most("labels in ten minutes of a still sensor at 179.9 degrees",
                static_cast<double>(still.reports("spotted").size()), 0, "");
  std::size_t found = play(box, compass(swings.at("no"), 1, random)).reports("spotted no").size();
  found += play(box, compass({}, 1, random)).reports("spotted no").size();
  print_at_least("labels for a turn through 180 degrees after that", static_cast<double>(found), 1,
                 "");
}

}  // namespace discern::testing
