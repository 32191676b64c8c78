#include "core/methods/motion/spotting/fillers.hpp"

#include <numeric>

namespace discern {
namespace {

constexpr std::size_t filler_count = 600;
constexpr std::size_t shortest_piece = window_points / 8;
constexpr std::size_t longest_piece = window_points / 2;
constexpr float nearest_share = 0.03F;
// A performer stays within reach, so a filler gives up this share of its way at each point.
constexpr float homing_share = 0.05F;

Window imagine_filler(std::span<const Window> windows, std::mt19937& random) {
  const std::size_t axes = windows[0].axes();
  Window filler(1, axes);
  Pose mean{};
  Pose spread{};
  for (std::size_t made = 0; made < window_points;) {
    const Window& source = windows[random() % windows.size()];
    const std::size_t length = shortest_piece + random() % (longest_piece - shortest_piece);
    const std::size_t first = 1 + random() % (window_points - length);
    const bool is_backwards = random() % 2 == 0;
    const float sign = random() % 2 == 0 ? 1 : -1;
    for (std::size_t i = 0; i < length; ++i, ++made) {
      const std::size_t point = first + (is_backwards ? length - 1 - i : i);
      for (std::size_t a = 0; a < axes; ++a) {
        mean[a] +=
            sign * (source.means(a)[point] - source.means(a)[point - 1]) - homing_share * mean[a];
        spread[a] = source.spreads(a)[point];
      }
      filler.add_point(mean, spread);
    }
  }
  return filler;
}

}  // namespace

std::vector<WindowShape> imagine_fillers(std::span<const Window> windows, std::mt19937& random) {
  std::vector<WindowShape> fillers;
  for (std::size_t i = 0; i < filler_count; ++i) {
    const Window filler = imagine_filler(windows, random);
    WindowShape shape(filler.axes());
    shape.measure(filler);
    if (shape.size() == 0) continue;
    shape.describe(filler);
    fillers.push_back(std::move(shape));
  }
  return fillers;
}

float chance_distance(const WindowShape& shape, std::span<const WindowShape> fillers) {
  const auto count = static_cast<std::size_t>(nearest_share * filler_count);
  // A heap. Unrelated shapes are never as far apart as it starts.
  std::vector<float> nearest(count, 4);
  for (const WindowShape& filler : fillers) {
    const float distance = shape.distance(filler, nearest.front());
    if (distance >= nearest.front()) continue;
    std::ranges::pop_heap(nearest);
    nearest.back() = distance;
    std::ranges::push_heap(nearest);
  }
  return std::reduce(nearest.begin(), nearest.end()) / static_cast<float>(count);
}

}  // namespace discern
