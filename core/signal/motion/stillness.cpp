#include "core/signal/motion/stillness.hpp"

#include <algorithm>
#include <cmath>

namespace discern {
namespace {

// A rest's radius, as a share of the movement's extent: the least, and the most with noise.
constexpr float least_rest_radius = 0.02F;
constexpr float most_rest_radius = 0.12F;
// Noise is measured on this many frames, and may stray this many times their distance.
constexpr std::size_t rest_noise_frames = 8;
constexpr float rest_noise_margin = 3.5F;
constexpr float shortest_pause_ms = 100;

// A movement as seen from one of its ends.
struct MovementEnd {
  MovementView movement;
  std::span<const float> scales;
  bool is_last;
  std::size_t channels = movement.channels();

  [[nodiscard]] const float* frame(std::size_t i) const {
    return &movement.values[(is_last ? movement.size() - 1 - i : i) * channels];
  }

  [[nodiscard]] float squared_distance(std::size_t i, std::size_t j) const {
    const float* a = frame(i);
    const float* b = frame(j);
    float sum = 0;
    for (std::size_t c = 0; c < channels; ++c) {
      const float difference = (a[c] - b[c]) * (scales.empty() ? 1 : scales[c]);
      sum += difference * difference;
    }
    return sum;
  }

  [[nodiscard]] float extent() const {
    float farthest = 0;
    for (std::size_t i = 1; i < movement.size(); ++i)
      farthest = std::max(farthest, squared_distance(i, 0));
    return std::sqrt(farthest);
  }

  // How many frames rest, besides the one that the movement leaves from.
  [[nodiscard]] std::size_t still_frames(float extent) const {
    const std::size_t quiet = frames_within(least_rest_radius * extent);
    if (movement.size() <= 2 * rest_noise_frames) return quiet;
    float steps = 0;
    float strays = 0;
    for (std::size_t i = 1; i <= rest_noise_frames; ++i) {
      steps += squared_distance(i, i - 1);
      strays += squared_distance(i, 0);
    }
    // Noise gets no farther in several steps than in one, and a movement does.
    const float radius = rest_noise_margin * std::sqrt(steps / rest_noise_frames);
    if (strays > 4 * steps || radius > most_rest_radius * extent) return quiet;
    return std::max(quiet, frames_within(radius));
  }

  [[nodiscard]] std::size_t frames_within(float radius) const {
    std::size_t count = 0;
    while (count + 1 < movement.size() && squared_distance(count + 1, 0) <= radius * radius)
      ++count;
    return count;
  }
};

}  // namespace

MovementView without_stillness(MovementView movement, std::span<const float> scales) noexcept {
  const MovementEnd start{movement, scales, false};
  const MovementEnd end{movement, scales, true};
  const float extent = start.extent();
  std::size_t first = start.still_frames(extent);
  std::size_t last = movement.size() - 1 - end.still_frames(extent);
  if (first >= last) return movement;

  // A source that sends only on change rests between two frames.
  const std::span<const float> times = movement.times_ms;
  const auto is_pause = [](float gap, float neighbour) {
    return gap > shortest_pause_ms && gap > 5 * neighbour && neighbour > 0;
  };
  if (last - first > 2 &&
      is_pause(times[first + 1] - times[first], times[first + 2] - times[first + 1]))
    ++first;
  if (last - first > 2 &&
      is_pause(times[last] - times[last - 1], times[last - 1] - times[last - 2]))
    --last;
  const std::size_t count = last - first + 1;
  return {movement.values.subspan(first * start.channels, count * start.channels),
          times.subspan(first, count)};
}

}  // namespace discern
