#pragma once

#include <array>
#include <random>

#include "tests/pd/pd_test.hpp"
#include "tests/support/frame_player.hpp"

namespace discern::testing {

// A path in the plane, from 0 to 1. Those here end where they begin.
using Figure = std::array<double, 2> (*)(double);

namespace figures {
std::array<double, 2> rest(double phase);
std::array<double, 2> circle(double phase);
std::array<double, 2> eight(double phase);
std::array<double, 2> corner(double phase);
std::array<double, 2> shake(double phase);  // 32 times to and fro
}  // namespace figures

// Plays figures to a [discern.motion] as a slightly noisy sensor would.
class Performer : public Box {
 public:
  explicit Performer(const std::string& flags = "") : Box("discern.motion " + flags) {}

  // One stretch of a stream.
  struct Move {
    Figure figure;
    double ms = 1000;
    double size = 1;
    double from = 0;  // the part of the figure
    double to = 1;
  };

  Performance frames_of(const std::vector<Move>& moves);
  Reply perform(const std::vector<Move>& moves) { return play(*this, frames_of(moves)); }
  // Between rests.
  Reply perform_alone(const Move& move);
  Reply gate(const Move& move) {
    return play(*this, {"gate", {Real{1}}}, frames_of({move}), "gate 0");
  }
  Reply record(const std::string& label, const std::vector<Move>& moves);
  // Records a circle and an eight, and waits for the model.
  void teach();
  // The answers to a circle and an eight.
  std::string answers();

  double rate = 50;
  double noise = 0.002;
  // A third channel of noise alone, if this is above 0.
  double idle_noise = 0;

 private:
  std::mt19937 random_{1};
};

}  // namespace discern::testing
