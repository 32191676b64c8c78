#include "tests/pd/performer.hpp"

#include <cmath>
#include <numbers>

namespace discern::testing {
namespace figures {

constexpr double turn = 2 * std::numbers::pi;

std::array<double, 2> rest(double /*phase*/) { return {0, 0}; }
std::array<double, 2> circle(double phase) {
  return {std::sin(turn * phase), 1 - std::cos(turn * phase)};
}
std::array<double, 2> eight(double phase) {
  return {-std::sin(2 * turn * phase), -std::sin(turn * phase)};
}
std::array<double, 2> corner(double phase) {
  const double out = 4 * std::min(phase, 1 - phase);
  return {-2 * std::max(0.0, out - 1), 2 * std::min(out, 1.0)};
}
std::array<double, 2> shake(double phase) { return {std::sin(32 * turn * phase), 0}; }

}  // namespace figures

Performance Performer::frames_of(const std::vector<Move>& moves) {
  std::normal_distribution<double> normal;
  Grid<float> frames;
  for (const Move& move : moves) {
    const auto count = static_cast<int>(std::round(move.ms * rate / 1000));
    for (int i = 1; i <= count; ++i) {
      std::vector<float> frame;
      for (const double value : move.figure(std::lerp(move.from, move.to, 1.0 * i / count))) {
        frame.push_back(static_cast<float>(move.size * value + noise * normal(random_)));
      }
      if (idle_noise > 0) frame.push_back(static_cast<float>(idle_noise * normal(random_)));
      frames.add_row(frame);
    }
  }
  return evenly_spaced(frames, rate);
}

Reply Performer::perform_alone(const Move& move) {
  return perform({{figures::rest, 500}, move, {figures::rest}});
}

Reply Performer::record(const std::string& label, const std::vector<Move>& moves) {
  return play(*this, {"record", {label}}, frames_of(moves), "stop");
}

void Performer::teach() {
  using figures::rest;
  REQUIRE(record("circle", {{rest, 200}, {figures::circle}, {rest, 200}}).errors.empty());
  REQUIRE(record("eight", {{rest, 200}, {figures::eight}, {rest, 200}}).errors.empty());
  REQUIRE(send("wait").errors.empty());
}

std::string Performer::answers() {
  using figures::rest;
  send("wait");
  return perform({{rest, 500}, {figures::circle}, {rest}, {figures::eight}, {rest}}).answer();
}

}  // namespace discern::testing
