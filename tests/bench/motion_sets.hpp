// The movements in ../shared/signals/motion, whose README describes the files.
#pragma once

#include <map>

#include "tests/bench/parts.hpp"
#include "tests/support/frame_player.hpp"

namespace discern::testing {

struct MotionTake {
  std::string label;
  Grid<float> frames;
};

using TakeNumbers = std::vector<std::size_t>;

struct MotionDraw {
  TakeNumbers teach;
  TakeNumbers test;
};

struct StreamSpan {
  std::string label;
  double first_ms;
  double last_ms;
};

struct MotionStream {
  Performance performance;
  std::vector<StreamSpan> gestures;
  std::vector<StreamSpan> botched;
  std::map<int, TakeNumbers> lessons;  // by the takes per class
};

struct MotionSet {
  explicit MotionSet(std::string its_name);

  [[nodiscard]] std::vector<MotionStream> streams() const;
  // Records each take, at the set's rate.
  void record(Box& box, const TakeNumbers& numbers) const;

  std::string name;
  double rate;
  std::vector<std::string> channels;
  std::map<std::size_t, MotionTake> takes;
  std::map<int, std::vector<MotionDraw>> draws;  // by the takes per class
};

// With their frames a second.
inline const std::map<std::string, double> motion_rates{
    {"mouse", 90},        {"vive", 90},         {"kinect", 30},   {"arm", 32},
    {"basicmotions", 10}, {"racketsports", 10}, {"epilepsy", 16}, {"ering", 30}};

}  // namespace discern::testing
