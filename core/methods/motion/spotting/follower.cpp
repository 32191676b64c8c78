#include "core/methods/motion/spotting/follower.hpp"

namespace discern {
namespace {

constexpr float following_limit = 1.2F;
constexpr float idle_doubt = 0.9F;  // that no gesture is under way
// Of the logarithm of a beginning's share, since a short one fits by chance more often.
constexpr float brevity_weight = 0.1F;
// Of a match's age, as a share of its take's duration.
constexpr float age_weight = 5;
// A doubt greater by this much is e times less likely.
constexpr float doubt_temperature = 0.15F;
// The same, for the matches that are averaged into a class's progress. Their weight falls by e in
// this share of the gesture.
constexpr float progress_temperature = 0.2F;
constexpr float memory_share = 0.03F;
// The same, for the classes that are averaged into the progress.
constexpr float sharing_temperature = 0.3F;

float brevity_of(const Pattern& beginning) {
  return -brevity_weight * std::log(beginning.progress);
}

}  // namespace

Follower::Follower(const SpottingModel& model)
    : scanner_(model.beginning_scanner()),
      estimates_(model.class_count()),
      best_(model.class_count()) {}

float Follower::limit_to_lead(const Pattern& beginning) const noexcept {
  return std::min(following_limit, least_doubt_ + 2 * doubt_temperature - brevity_of(beginning));
}

const std::optional<Match>& Follower::best() const noexcept {
  return *std::ranges::min_element(best_, {}, [this](const auto& match) { return doubt(match); });
}

void Follower::start(const Pose& pose, double now_ms, double shortest_ms) noexcept {
  scanner_.leave_out_below(shortest_ms);
  scanner_.start(pose, now_ms);
  std::ranges::fill(best_, std::nullopt);
  std::ranges::fill(estimates_, Estimate{now_ms});
  now_ms_ = now_ms;
}

float Follower::doubt(const std::optional<Match>& match) const noexcept {
  if (!match) return HUGE_VALF;
  return match->misfit + age_weight * match->age_at(now_ms_) + brevity_of(*match->pattern);
}

void Follower::note(const Match& match) noexcept {
  std::optional<Match>& best = best_[match.pattern->class_index];
  if (doubt(match) < doubt(best)) best = match;

  Estimate& estimate = estimates_[match.pattern->class_index];
  const float pace = match.pattern->progress / static_cast<float>(match.duration_ms());
  const float weight = std::exp(-match.misfit / progress_temperature);
  if (!std::isnormal(weight)) return;
  estimate.weight *= std::exp(-pace * static_cast<float>(now_ms_ - estimate.ms) / memory_share);
  estimate.weight += weight;
  estimate.progress = std::lerp(estimate.progress_at(now_ms_), match.progress_at(now_ms_),
                                weight / estimate.weight);
  estimate.progress_per_ms = std::lerp(estimate.progress_per_ms, pace, weight / estimate.weight);
  estimate.ms = now_ms_;
}

Follower::Following Follower::likeliest() const noexcept {
  const std::optional<Match>& leader = best();
  if (!leader) return {0, 0, 0};
  const float least = doubt(leader);
  // That no gesture is under way is one more possibility.
  float total = std::exp((least - idle_doubt) / doubt_temperature);
  for (const auto& match : best_) total += std::exp((least - doubt(match)) / doubt_temperature);
  // While the class is in doubt, so is how far it has got, and its rivals have a say.
  float progress = 0;
  float weights = 0;
  for (std::size_t c = 0; c < best_.size(); ++c) {
    const std::optional<Match>& match = best_[c];
    if (!match) continue;
    // Brevity is left out here, since it would make the progress run ahead.
    const float weight =
        std::exp((least - doubt(match) + brevity_of(*match->pattern)) / sharing_temperature);
    progress += weight * std::min(estimates_[c].progress_at(now_ms_), 1.0F);
    weights += weight;
  }
  return {leader->pattern->class_index, progress / weights, 1 / total};
}

}  // namespace discern
