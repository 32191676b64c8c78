#pragma once

#include <array>
#include <optional>

#include "core/data/settings.hpp"
#include "core/signal/motion/activity.hpp"
#include "core/signal/motion/stroke.hpp"

namespace discern {

namespace gesture_param {

inline constexpr std::array<std::string_view, 2> modes{"gate", "auto"};
inline constexpr Parameter mode{
    .name = "mode",
    .choices = modes,
    .help = "movements are marked by 'gate', or found by their activity"};
inline constexpr Parameter threshold{
    .name = "threshold",
    .preset = automatic,
    .most = 999'999,
    .whole = false,
    .help = "the change in 30 ms, in the input's units, that counts as moving"};
inline constexpr Parameter shortest{
    .name = "shortest",
    .preset = automatic,
    .most = 60'000,
    .whole = false,
    .help = "briefer activity is ignored, in ms; auto keeps clear taps"};
inline constexpr Parameter longest{.name = "longest",
                                   .preset = 20'000,
                                   .least = 1,
                                   .most = 600'000,
                                   .whole = false,
                                   .help = "longer activity is dropped, in ms"};
inline constexpr Parameter rest{.name = "rest",
                                .preset = 150,
                                .least = 1,
                                .most = 60'000,
                                .whole = false,
                                .help = "the stillness that ends a movement, in ms"};
inline constexpr Parameter points{.name = "points",
                                  .preset = 16,
                                  .least = 2,
                                  .most = 256,
                                  .help = "the points that a movement is reduced to"};
inline constexpr Parameter position{.name = "position", .help = "keep where the movement was made"};
inline constexpr Parameter size{.name = "size", .help = "keep how large it was"};

inline constexpr std::array all{&mode, &threshold, &shortest, &longest,
                                &rest, &points,    &position, &size};

}  // namespace gesture_param

// Turns a stream of frames into one feature list for each movement. A call that throws an Error has
// changed nothing.
class Gesture {
 public:
  struct Event {
    std::optional<bool> moving = {};  // set when a movement starts or ends
    std::vector<Real> features = {};  // when one ends that is worth having
    bool too_long = false;            // the movement has ended by being dropped
  };

  [[nodiscard]] const Settings& settings() const { return settings_; }
  Event set(const Parameter& parameter, double value);

  Event frame(std::span<const Real> values, double now_ms);
  // In either mode, an open gate marks a movement.
  Event gate(bool open);
  // When to call time_passed() if no frame comes first.
  [[nodiscard]] std::optional<double> deadline_ms() const;
  Event time_passed(double now_ms);

 private:
  enum class Phase { resting, stirring, moving, overlong, gated };

  Event follow_activity(std::span<const Real> values, double now_ms);
  [[nodiscard]] bool has_lasted() const;
  Event finish();

  Settings settings_;
  Phase phase_ = Phase::resting;
  std::size_t width_ = 0;
  Stroke stroke_;
  Activity activity_;
  std::vector<std::vector<Real>> lull_;  // frames since the last active one, which may be the end
  std::vector<Activity::Frame> stir_;    // the frames of activity that is no movement yet
  double started_ms_ = 0;
  double last_active_ms_ = 0;
  double active_ms_ = 0;
  double quietest_ = 0;  // the least smoothed level in this movement
  double smoothed_ = 0;
};

}  // namespace discern
