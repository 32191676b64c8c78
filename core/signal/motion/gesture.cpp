#include "core/signal/motion/gesture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/limits.hpp"
#include "core/data/table.hpp"

namespace discern {
namespace {

constexpr std::size_t most_lull_frames = 256;
// Once under way, a movement may slow to this much of the threshold.
constexpr double gesture_hysteresis = 0.8;
// With `shortest auto`, activity of this length is a movement, however faint.
constexpr double sure_movement_ms = 100;
constexpr std::size_t most_stir_frames = 1024;

void check_list_length(std::size_t width, std::size_t points) {
  if (width * points > limits::features) {
    fail(points, " points of ", width, " numbers make ", width * points, " features; the limit is ",
         limits::features);
  }
}

}  // namespace

Gesture::Event Gesture::set(const Parameter& parameter, double value) {
  if (&parameter == &gesture_param::points && phase_ != Phase::resting)
    check_list_length(width_, static_cast<std::size_t>(value));
  const bool new_mode = &parameter == &gesture_param::mode && settings_[parameter] != value;
  settings_.set(parameter, value);
  if (!new_mode || phase_ == Phase::gated) return {};
  stroke_.clear();
  activity_ = {};
  return finish();
}

Gesture::Event Gesture::frame(std::span<const Real> values, double now_ms) {
  check_features(values);
  check_list_length(values.size(), settings_.as<std::size_t>(gesture_param::points));
  if (values.size() != width_) {
    if (!stroke_.empty())
      fail("got a frame of ", values.size(), " numbers, but this movement's have ", width_);
    width_ = values.size();
    activity_ = {};
  }
  if (phase_ == Phase::gated) {
    stroke_.add(values);
    return {};
  }
  return settings_[gesture_param::mode] == 0 ? Event{} : follow_activity(values, now_ms);
}

Gesture::Event Gesture::follow_activity(std::span<const Real> values, double now_ms) {
  activity_.add(values, now_ms);
  const double level = activity_.level();
  const double threshold = settings_.is_auto(gesture_param::threshold)
                               ? activity_.threshold()
                               : settings_[gesture_param::threshold];
  const bool active = level > (phase_ == Phase::moving ? gesture_hysteresis : 1) * threshold;
  if (phase_ == Phase::resting || (phase_ == Phase::stirring && !active)) activity_.learn_rest();
  if (phase_ == Phase::stirring && stir_.size() < most_stir_frames)
    stir_.push_back(activity_.recent().back());
  if (!active) {
    if (phase_ != Phase::resting && lull_.size() < most_lull_frames)
      lull_.emplace_back(values.begin(), values.end());
    return time_passed(now_ms);
  }

  last_active_ms_ = now_ms;
  if (phase_ == Phase::resting) {
    phase_ = Phase::stirring;
    started_ms_ = now_ms;
    active_ms_ = 0;
    stir_.assign(activity_.recent().begin(), activity_.recent().end());
    // Of the frames before a gap, only the last is where the sensor rested.
    while (stir_.size() > 2 && now_ms - stir_[1].ms > 2 * Activity::span_ms)
      stir_.erase(stir_.begin());
    quietest_ = HUGE_VAL;
    smoothed_ = level;
    for (const Activity::Frame& earlier : activity_.recent()) stroke_.add(earlier.values);
  } else if (phase_ != Phase::overlong) {
    for (const std::vector<Real>& frame : lull_) stroke_.add(frame);
    stroke_.add(values);
  }
  lull_.clear();
  active_ms_ += activity_.elapsed_ms();
  smoothed_ += (level - smoothed_) / 16;
  quietest_ = std::min(quietest_, smoothed_);

  if (phase_ != Phase::overlong && now_ms - started_ms_ > settings_[gesture_param::longest]) {
    stroke_.clear();
    activity_.set_noise(quietest_);
    if (std::exchange(phase_, Phase::overlong) != Phase::moving) return {};
    return {.moving = false, .too_long = true};
  }
  if (phase_ != Phase::stirring || !has_lasted()) return {};
  phase_ = Phase::moving;
  return {true};
}

bool Gesture::has_lasted() const {
  if (!settings_.is_auto(gesture_param::shortest))
    return active_ms_ >= settings_[gesture_param::shortest];
  return active_ms_ >= sure_movement_ms && activity_.is_departure(stir_);
}

std::optional<double> Gesture::deadline_ms() const {
  if (phase_ == Phase::resting || phase_ == Phase::gated) return std::nullopt;
  // A blip that has died down must not join up with the next one.
  const double rest = settings_[gesture_param::rest];
  const double blip = std::max(2 * Activity::span_ms, 1.5 * activity_.elapsed_ms());
  return last_active_ms_ + (phase_ == Phase::stirring ? std::min(rest, blip) : rest);
}

Gesture::Event Gesture::time_passed(double now_ms) {
  const std::optional<double> deadline = deadline_ms();
  if (!deadline || now_ms < *deadline) return {};
  if (phase_ == Phase::stirring && settings_.is_auto(gesture_param::shortest) &&
      activity_.is_tap(stir_)) {
    phase_ = Phase::moving;
    return {true};
  }
  return finish();
}

Gesture::Event Gesture::gate(bool open) {
  if (open == (phase_ == Phase::gated)) return {};
  if (!open) return finish();
  stroke_.clear();
  lull_.clear();
  activity_ = {};
  return {std::exchange(phase_, Phase::gated) == Phase::moving ? std::nullopt
                                                               : std::optional(true)};
}

Gesture::Event Gesture::finish() {
  Event event;
  const Phase ended = std::exchange(phase_, Phase::resting);
  if (ended == Phase::moving || ended == Phase::gated) event.moving = false;
  if (event.moving && !stroke_.empty()) {
    event.features = stroke_.features({settings_.as<std::size_t>(gesture_param::points),
                                       settings_[gesture_param::position] != 0,
                                       settings_[gesture_param::size] != 0});
  }
  stroke_.clear();
  lull_.clear();
  return event;
}

}  // namespace discern
