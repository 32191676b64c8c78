#pragma once

#include "tests/bench/motion_sets.hpp"

namespace discern::testing {

struct TimedLabel {
  std::string label;
  double ms;
};

// Of spotting, over any number of streams.
struct SpottingScore {
  // A label is right if it is the first to come between the start of a gesture of that label and a
  // second after its end. Any other is a false alarm, unless it comes so near a botched attempt.
  void add(const MotionStream& stream, const std::vector<TimedLabel>& labels, double from_ms = 0);
  [[nodiscard]] double f1() const;

  double gestures = 0;
  double false_alarms = 0;
  std::vector<double> delays_ms;  // of each right label, after its gesture's end
};

}  // namespace discern::testing
