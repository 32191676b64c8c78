#pragma once

#include <functional>

#include "core/base/grid.hpp"
#include "tests/support/box.hpp"

namespace discern::testing {

// Frames, each with its time from the start.
struct Performance {
  Grid<float> frames;
  std::vector<double> times_ms;

  void add(std::span<const float> frame, double ms) {
    frames.add_row(frame);
    times_ms.push_back(ms);
  }
};

Performance evenly_spaced(const Grid<float>& frames, double rate);

Message frame_message(std::span<const float> frame);

// Lets logical time pass, and calls `act` with each frame's index at the first tick that is due.
void at_each_time(const Performance& performance, const std::function<void(std::size_t)>& act);

// Sends each frame at its time.
Reply play(Box& box, const Performance& performance);
// The same between two messages.
Reply play(Box& box, const Message& before, const Performance& performance,
           const std::string& after);

}  // namespace discern::testing
