#include "core/signal/motion/channel_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace discern {
namespace {

constexpr float turn_in_radians = 2 * std::numbers::pi_v<float>;
// These are shares of a turn. Rounding may take an angle just out of its range.
constexpr float angle_range_slack = 0.002F;
constexpr float largest_smooth_step = 0.25F;
// Where the lesson never wrapped, only a jump this close to a whole turn is taken for a wrap.
constexpr float largest_unproven_step = 1.0F / 12;
// Of a quaternion's squared length from 1, in the mean.
constexpr double unit_length_tolerance = 0.02;

// Calls visit(frame, the one before it); a movement's first frame stands in for its own.
template <class Visit>
void for_each_step(const MovementSet& set, const Stop& stop, Visit visit) {
  for (const std::vector<Movement>* movements : {&set.takes, &set.ignored}) {
    for (const Movement& each : *movements) {
      stop.check();
      for (std::size_t i = 0; i < each.frames.rows(); ++i)
        visit(each.frames.row(i), each.frames.row(i > 0 ? i - 1 : 0));
    }
  }
}

float dot_of_four(const float* a, const float* b) { return std::inner_product(a, a + 4, b, 0.0F); }

// The mean of the takes' first orientations, whatever their signs: the principal axis, by power
// iteration.
std::array<float, 4> starting_orientation(const MovementSet& set, std::size_t first_channel) {
  std::array<float, 4> axis{};
  std::copy_n(&set.takes[0].frames.values[first_channel], 4, axis.begin());
  for (int round = 0; round < 16; ++round) {
    std::array<float, 4> next{};
    for (const Movement& take : set.takes) {
      const float* start = &take.frames.values[first_channel];
      const float along = dot_of_four(start, axis.data());
      for (std::size_t i = 0; i < 4; ++i) next[i] += along * start[i];
    }
    const float largest = std::ranges::max(next, {}, [](float x) { return std::abs(x); });
    if (largest == 0) break;
    const float length = std::copysign(std::sqrt(dot_of_four(next.data(), next.data())), largest);
    for (std::size_t i = 0; i < 4; ++i) axis[i] = next[i] / length;
  }
  return axis;
}

}  // namespace

ChannelMap::ChannelMap(const MovementSet& raw, const Stop& stop) : inputs_(raw.channels()) {
  find_quaternions(raw, stop);
  for (std::size_t c = 0; c < inputs_; ++c) {
    const auto covers = [c](const Quaternion& each) { return c - each.first_channel < 4; };
    if (std::ranges::none_of(quaternions_, covers)) find_angle(raw, c, stop);
  }
}

// Four neighbouring channels of unit length. Where such fours overlap, the most exact one wins.
void ChannelMap::find_quaternions(const MovementSet& raw, const Stop& stop) {
  struct Candidate {
    std::size_t first = 0;
    double error = 0;
    std::array<float, 4> largest{};
    std::size_t flips = 0;
    std::size_t leaps = 0;  // too far for a rotation, with either sign
  };
  std::vector<Candidate> candidates(std::max<std::size_t>(inputs_, 3) - 3);
  for (std::size_t c = 0; c < candidates.size(); ++c) candidates[c].first = c;
  double frames = 0;
  for_each_step(raw, stop, [&](std::span<const float> frame, std::span<const float> before) {
    ++frames;
    for (Candidate& each : candidates) {
      const float* now = &frame[each.first];
      each.error += std::min(1.0F, std::abs(dot_of_four(now, now) - 1));
      const float cosine = dot_of_four(now, &before[each.first]);
      each.flips += cosine < -0.5F ? 1 : 0;
      each.leaps += std::abs(cosine) <= 0.5F ? 1 : 0;
      for (std::size_t i = 0; i < 4; ++i)
        each.largest[i] = std::max(each.largest[i], std::abs(now[i]));
    }
  });
  std::ranges::stable_sort(candidates, {}, &Candidate::error);
  for (const Candidate& each : candidates) {
    if (each.error > unit_length_tolerance * frames) break;
    const auto overlaps = [&each](const Quaternion& other) {
      return each.first < other.first_channel + 4 && other.first_channel < each.first + 4;
    };
    if (static_cast<double>(each.leaps) > 0.05 * frames ||
        std::ranges::any_of(quaternions_, overlaps))
      continue;
    // A direction beside an idle channel has unit length too, and its sign does matter.
    const bool may_be_direction = each.flips == 0 && std::ranges::min(each.largest) == 0;
    quaternions_.push_back({each.first, may_be_direction ? std::array<float, 4>{}
                                                         : starting_orientation(raw, each.first)});
  }
}

// An angle stays in its range, and its steps are either small or nearly a whole turn.
void ChannelMap::find_angle(const MovementSet& raw, std::size_t channel, const Stop& stop) {
  std::vector<float> steps;
  float least = HUGE_VALF;
  float most = -HUGE_VALF;
  for_each_step(raw, stop, [&](std::span<const float> frame, std::span<const float> before) {
    least = std::min(least, frame[channel]);
    most = std::max(most, frame[channel]);
    steps.push_back(std::abs(frame[channel] - before[channel]));
  });
  for (const float period : {turn_in_radians, 360.0F}) {
    std::size_t wraps = 0;
    std::size_t leaps = 0;
    float largest_smooth = 0;
    float smallest_wrap = period;
    for (const float step : steps) {
      if (step < largest_smooth_step * period) {
        largest_smooth = std::max(largest_smooth, step);
      } else if (period - step < largest_smooth_step * period) {
        ++wraps;
        smallest_wrap = std::min(smallest_wrap, period - step);
      } else {
        ++leaps;
      }
    }
    // A switch between 0 and 5 also jumps by most of a turn, but never moves by the rest of one.
    const bool proven =
        wraps > leaps && smallest_wrap <= 2 * largest_smooth + angle_range_slack * period;
    if (!proven && wraps + leaps > 0) continue;
    for (const float bottom : {-period / 2, 0.0F}) {
      Angle angle{channel, bottom, period, 0, proven};
      if (!angle.holds(least) || !angle.holds(most)) continue;
      double sines = 0;
      double cosines = 0;
      for (const Movement& take : raw.takes) {
        sines += std::sin(take.frames.values[channel] * turn_in_radians / period);
        cosines += std::cos(take.frames.values[channel] * turn_in_radians / period);
      }
      angle.centre = static_cast<float>(std::atan2(sines, cosines)) * period / turn_in_radians;
      if (angle.centre < bottom) angle.centre += period;
      if (!proven) angle.centre = std::clamp(angle.centre, least, most);
      angles_.push_back(angle);
      if (proven) return;
    }
  }
}

bool ChannelMap::Angle::holds(float value) const {
  return std::abs(value - bottom - period / 2) <= (0.5F + angle_range_slack) * period;
}

float ChannelMap::Angle::shift(float value, float previous) const {
  if (std::abs(previous - value) <= period / 2) return 0;
  const float turns = std::round((previous - value) / period) * period;
  if (proven) return turns;
  const float largest = holds(previous) ? largest_unproven_step : largest_smooth_step;
  return holds(value) && std::abs(value + turns - previous) < largest * period ? turns : 0;
}

void ChannelMap::apply(std::span<const float> raw, std::span<const float> previous,
                       std::span<float> mapped) const noexcept {
  std::ranges::copy(raw, mapped.begin());
  for (const Angle& angle : angles_) {
    const std::size_t c = angle.channel;
    const float shift = angle.shift(raw[c], previous.empty() ? angle.centre : previous[c]);
    if (shift != 0) mapped[c] = raw[c] + shift;
  }
  for (const Quaternion& quaternion : quaternions_) {
    const std::size_t c = quaternion.first_channel;
    if (dot_of_four(&raw[c], previous.empty() ? quaternion.centre.data() : &previous[c]) >= 0)
      continue;
    for (std::size_t i = c; i < c + 4; ++i) mapped[i] = -raw[i];
  }
}

void ChannelMap::drop_signs(std::span<float> frame) const noexcept {
  for (const Quaternion& quaternion : quaternions_) {
    if (quaternion.centre == std::array<float, 4>{}) continue;  // it may be a direction
    const std::span<float> parts = frame.subspan(quaternion.first_channel, 4);
    const float along = dot_of_four(parts.data(), quaternion.centre.data());
    for (float& part : parts) part *= along;
  }
}

}  // namespace discern
