#include "core/signal/motion/activity.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/order_statistics.hpp"

namespace discern {
namespace {

constexpr std::size_t most_recent_frames = 128;
constexpr double warm_up_ms = 300;
constexpr double noise_memory_ms = 700;
constexpr double noise_margin = 2.8;
// Of a sensor's smallest step.
constexpr double least_threshold = 0.9;
// This share of a change may come from rounding, as when steps of 1/64 are sent with three
// decimals.
constexpr double rounding_share = 0.1;
constexpr std::size_t most_moments = 32;
// How unlikely a quiet spell must be, for noise of the supposed level, to disprove that level.
constexpr double disproving_chance = 1e-6;
constexpr double shortest_tap_ms = 10;
// A frame is far from rest at this share of the farthest one's distance.
constexpr double far_share = 0.2;

double distance_between(const Activity::Frame& a, const Activity::Frame& b) {
  double squares = 0;
  for (std::size_t f = 0; f < a.values.size(); ++f)
    squares += std::pow(double{a.values[f]} - b.values[f], 2);
  return std::sqrt(squares);
}

// The length of a weighted sum of the last frames. `weight` is given each one's age, from 0.
template <class Weight>
double length_of_mix(const std::deque<Activity::Frame>& frames, Weight weight) {
  double squares = 0;
  const std::vector<Real>& latest = frames.back().values;
  for (std::size_t f = 0; f < latest.size(); ++f) {
    double sum = 0;
    for (std::size_t age = 1; age < frames.size(); ++age) {
      sum += weight(age) * (double{frames[frames.size() - 1 - age].values[f]} - latest[f]);
    }
    squares += sum * sum;
  }
  return std::sqrt(squares);
}

// How far the frames get from the first.
double extent_of(const std::vector<Activity::Frame>& frames) {
  double extent = 0;
  for (const Activity::Frame& frame : frames)
    extent = std::max(extent, distance_between(frame, frames.front()));
  return extent;
}

}  // namespace

void Activity::add(std::span<const Real> frame, double now_ms) {
  const double gap = recent_.empty() ? 0 : now_ms - recent_.back().ms;
  // A mouse sends nothing while it rests, so a long gap is perfect stillness.
  if (gap > std::max(2 * span_ms, 4 * usual_gap_ms_)) {
    // What was taken for noise, but was far too smooth for it, was a movement.
    const double jitter_power = std::pow(usual_jitter(), 2);
    if (!moments_.empty() && 4 * jitter_power < noise_power_) noise_power_ = jitter_power;
    noise_power_ *= std::exp(-gap / noise_memory_ms);
  }
  elapsed_ms_ = std::min(gap, 2 * usual_gap_ms_ + 1);
  if (!recent_.empty()) usual_gap_ms_ += (elapsed_ms_ - usual_gap_ms_) / 8;

  Frame spare;
  while (recent_.size() > 2 &&
         (now_ms - recent_.front().ms >= 2 * span_ms || recent_.size() >= most_recent_frames)) {
    spare = std::move(recent_.front());
    recent_.pop_front();
  }
  spare.ms = now_ms;
  spare.values.assign(frame.begin(), frame.end());
  recent_.push_back(std::move(spare));
  measure();
}

void Activity::measure() {
  const std::size_t half = recent_.size() / 2;
  level_ = length_of_mix(recent_, [half](std::size_t age) {
    return age >= 2 * half ? 0 : (age < half ? 1.0 : -1.0) / static_cast<double>(half);
  });
  refine_smallest_step();

  if (recent_.size() < 3) return;
  remember(
      length_of_mix(recent_, [](std::size_t age) { return age == 1 ? -2 : (age == 2 ? 1 : 0); }));
  if (age_ms_ > warm_up_ms) return lower_noise_if_quiet();
  // A smooth movement has little jitter, so that tells it from noise until some rest has been seen.
  age_ms_ += elapsed_ms_;
  first_levels_ += level_ * level_;
  noise_power_ = std::min(first_levels_ / ++first_frames_, std::pow(usual_jitter(), 2));
}

// At a low frame rate a movement's own steps are all large, and must not pass for the sensor's. A
// channel changes by whole steps, so as in Euclid's algorithm a remainder shows a finer step.
void Activity::refine_smallest_step() {
  if (recent_.size() < 2) return;
  const std::vector<Real>& latest = recent_.back().values;
  const std::vector<Real>& before = recent_[recent_.size() - 2].values;
  channel_steps_.resize(latest.size());
  for (std::size_t f = 0; f < latest.size(); ++f) {
    const double change = std::abs(double{latest[f]} - before[f]);
    if (change == 0) continue;
    double& step = channel_steps_[f];
    if (step == 0) step = change;
    const auto [less, more] = std::minmax({step, change});
    const double remainder = std::abs(std::remainder(more, less));
    step = remainder > rounding_share * more ? remainder : less;
    if (smallest_step_ == 0 || step < smallest_step_) smallest_step_ = step;
  }
}

void Activity::remember(double jitter) {
  const double now_ms = recent_.back().ms;
  if (!moments_.empty() && now_ms - moments_.back().ms < span_ms) {
    moments_.back().level = std::max(moments_.back().level, level_);
    moments_.back().jitter = jitter;
    return;
  }
  if (moments_.size() == most_moments) moments_.pop_front();
  moments_.push_back({now_ms, level_, jitter});
}

// The median, which a stray frame does not move.
double Activity::usual_jitter() const {
  std::array<double, most_moments> room{};
  const std::span jitters = std::span(room).first(moments_.size());
  std::ranges::transform(moments_, jitters.begin(), &Moment::jitter);
  return jitters.empty() ? 0 : median_of(jitters);
}

// Movements that were taken for noise would keep the threshold above themselves for ever. But noise
// stays under a share r of its RMS for n moments with a chance of at most r^n.
void Activity::lower_noise_if_quiet() {
  double loudest = least_threshold * smallest_step_ / noise_margin;
  for (std::size_t n = 1; n <= moments_.size(); ++n) {
    loudest = std::max(loudest, moments_[moments_.size() - n].level);
    if (loudest * loudest >= noise_power_) return;
    if (std::pow(loudest / std::sqrt(noise_power_), n) < disproving_chance)
      noise_power_ = loudest * loudest;
  }
}

bool Activity::is_departure(const std::vector<Frame>& frames) const {
  const double extent = extent_of(frames);
  const auto away = std::ranges::count_if(frames, [&](const Frame& frame) {
    return distance_between(frame, frames.front()) > far_share * extent;
  });
  // A flicker of one step in each of three channels is 1.73 steps.
  return away >= 2 && extent >= 1.8 * smallest_step_;
}

bool Activity::is_tap(const std::vector<Frame>& frames) const {
  if (!is_departure(frames)) return false;
  // The level is a mean, so single frames are noisier than it is.
  const double frame_noise = std::sqrt(noise_power_ * static_cast<double>(recent_.size()) / 2);
  const double far = std::max(far_share * extent_of(frames), 1.5 * noise_margin * frame_noise);
  const auto away = std::ranges::count_if(frames, [&](const Frame& frame) {
    return distance_between(frame, frames.front()) > far &&
           distance_between(frame, frames.back()) > far;
  });
  return away >= 2 && static_cast<double>(away) * usual_gap_ms_ >= shortest_tap_ms;
}

double Activity::threshold() const {
  return std::max(noise_margin * std::sqrt(noise_power_), least_threshold * smallest_step_);
}

void Activity::learn_rest() {
  // Bounded, so that one jump does not deafen it.
  const double heard =
      std::min(level_, std::max(noise_margin * std::sqrt(noise_power_), smallest_step_ / 2));
  noise_power_ += (heard * heard - noise_power_) * (1 - std::exp(-elapsed_ms_ / noise_memory_ms));
}

}  // namespace discern
