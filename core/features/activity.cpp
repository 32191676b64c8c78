#include "core/features/activity.hpp"

#include <algorithm>
#include <cmath>

namespace discern {
namespace {

constexpr std::size_t most_recent_frames = 128;
constexpr double warm_up_ms = 300;
constexpr double noise_memory_ms = 700;
constexpr double noise_margin = 2.8;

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

}  // namespace

void Activity::add(std::span<const Real> frame, double now_ms) {
  const double gap = recent_.empty() ? 0 : now_ms - recent_.back().ms;
  // A mouse sends nothing while it rests, so a long gap is perfect stillness.
  if (gap > std::max(2 * span_ms, 4 * usual_gap_ms_))
    noise_power_ *= std::exp(-gap / noise_memory_ms);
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
  const double step = length_of_mix(recent_, [](std::size_t age) { return age == 1 ? 1 : 0; });
  if (step > 0 && (smallest_step_ == 0 || step < smallest_step_)) smallest_step_ = step;

  if (recent_.size() < 3 || age_ms_ > warm_up_ms) return;
  // A smooth movement has little jitter, so that tells it from noise until some rest has been seen.
  age_ms_ += elapsed_ms_;
  first_levels_ += level_ * level_;
  first_jitter_ += std::pow(
      length_of_mix(recent_, [](std::size_t age) { return age == 1 ? -2 : (age == 2 ? 1 : 0); }),
      2);
  noise_power_ = std::min(first_levels_, first_jitter_) / ++first_frames_;
}

double Activity::threshold() const {
  return std::max(noise_margin * std::sqrt(noise_power_), 0.9 * smallest_step_);
}

void Activity::learn_rest() {
  // Bounded, so that one jump does not deafen it.
  const double heard = std::min(level_, threshold());
  noise_power_ += (heard * heard - noise_power_) * (1 - std::exp(-elapsed_ms_ / noise_memory_ms));
}

}  // namespace discern
