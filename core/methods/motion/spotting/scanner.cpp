#include "core/methods/motion/spotting/scanner.hpp"

#include <map>
#include <utility>

namespace discern {
namespace {

constexpr float lane_ratio = 1.15F;  // between the durations of neighbouring windows
// A window's duration over its pattern's.
constexpr float quickest_ratio = 0.56F;
constexpr float slowest_ratio = 1.8F;
constexpr float widest_size_ratio = 3.5F;
// Of the squared logarithms of those ratios.
constexpr float duration_weight = 1;
constexpr float size_weight = 0.25F;
constexpr float greatest_place_penalty = 1;
// Added to each distance, since two takes differ by this much through sampling alone.
constexpr float least_distance = 0.02F;
// A pattern rests for longer the further its misfit is over the limit, up to this much.
constexpr float watched_misfit = 0.5F;
constexpr std::size_t most_work_per_leg = 560;  // a comparison costs about 2, and 1 for each axis
constexpr float least_hop_ms = 4;
// With few axes a fit comes and goes more quickly, and comparing is cheaper.
constexpr float least_rest_steps = 1.2F;
constexpr float rest_steps_per_axis = 0.6F;

}  // namespace

Scanner::Scanner(std::span<const Pattern> patterns, std::size_t axes, float place_weight,
                 float hop_share)
    : place_weight_(place_weight),
      hop_share_(hop_share),
      most_comparisons_(most_work_per_leg / (axes + 2)),
      shape_(axes) {
  const auto rung = [](float ms) { return std::log(ms) / std::log(lane_ratio); };
  std::map<int, std::vector<Trial>> ladder;
  for (const Pattern& pattern : patterns) {
    const auto first = static_cast<int>(std::ceil(rung(quickest_ratio * pattern.duration_ms)));
    const auto last = static_cast<int>(std::floor(rung(slowest_ratio * pattern.duration_ms)));
    for (int each = first; each <= last; ++each) {
      const float stretch = static_cast<float>(each) * std::log(lane_ratio) - pattern.log_duration;
      ladder[each].push_back({&pattern, duration_weight * stretch * stretch});
    }
  }
  for (const Pattern& pattern : patterns) {
    for (std::size_t a = 0; a < axes; ++a)
      home_[a] += pattern.shape.centre()[a] / static_cast<float>(patterns.size());
  }
  for (const Pattern& pattern : patterns) {
    home_radius_ =
        std::max(home_radius_, std::sqrt(squared_pose_distance(home_, pattern.shape.centre())));
  }
  for (auto& [each, trials] : ladder) {
    lanes_.push_back({Window(std::pow(lane_ratio, each), axes), std::move(trials)});
  }
}

void Scanner::start(const Pose& pose, double now_ms) noexcept {
  first_lane_ = 0;
  for (Lane& lane : lanes_) {
    lane.window.start(pose, now_ms);
    lane.due_ms = now_ms;
    for (Trial& trial : lane.trials) trial.due_ms = now_ms;
  }
}

void Scanner::skip(const Leg& leg) noexcept {
  first_lane_ = lane_after(first_lane_);
  for (Lane& lane : lanes_) {
    if (lane.window.duration_ms() >= shortest_ms_) lane.window.advance(leg, [] {});
  }
}

float Scanner::compare(const Window& window, Trial& trial, float limit) noexcept {
  if (!std::exchange(is_measured_, true)) {
    shape_.measure(window);
    log_size_ = std::log(shape_.size());
    beyond_home_ =
        std::max(0.0F, std::sqrt(squared_pose_distance(home_, shape_.centre())) - home_radius_);
  }
  const Pattern& pattern = *trial.pattern;
  const float growth = log_size_ - pattern.log_size;
  float misfit = HUGE_VALF;
  if (std::abs(growth) < std::log(widest_size_ratio)) {
    const auto saturated = [size = pattern.shape.size()](float squared) {
      return squared / (squared + size * size);
    };
    // Far from every take, the performer has moved, and the place says nothing.
    const float place = saturated(squared_pose_distance(shape_.centre(), pattern.shape.centre())) *
                        (1 - saturated(beyond_home_ * beyond_home_));
    const float penalty = trial.duration_penalty + size_weight * growth * growth +
                          greatest_place_penalty * place_weight_ * place - pattern.log_tolerance;
    if (!std::exchange(is_described_, true)) shape_.describe(window);
    const float far = std::exp(limit + watched_misfit - penalty);
    misfit = std::log(pattern.shape.distance(shape_, far) + least_distance) + penalty;
  }
  const float longest_rest =
      least_rest_steps + rest_steps_per_axis * static_cast<float>(window.axes());
  const float rest = longest_rest * std::clamp((misfit - limit) / watched_misfit, 0.0F, 1.0F);
  const double step_ms = window.duration_ms() / window_points;
  const double hop_ms = std::max(least_hop_ms, hop_share_ * pattern.duration_ms / pattern.progress);
  trial.due_ms = window.end_ms() + std::max(hop_ms, step_ms / 2) + rest * step_ms;
  return misfit;
}

}  // namespace discern
