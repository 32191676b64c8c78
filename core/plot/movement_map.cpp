#include "core/plot/movement_map.hpp"

#include <cmath>

#include "core/numeric/sampling.hpp"
#include "core/plot/main_axes.hpp"

namespace discern {
namespace {

// Each line is a shape in Pd's window, which slows down with thousands.
constexpr std::size_t most_takes = 48;
constexpr std::size_t most_lines = 960;
constexpr std::size_t most_lines_in_a_take = 96;
constexpr std::size_t frames_for_axes = 64;  // from each take

using Marks = std::vector<Map::Mark>;

std::vector<Example> takes_to_show(const Dataset& examples) {
  std::vector<Example> all;
  sample_of_classes(examples, most_takes).for_each([&](const Example& example) {
    if (!is_ignore(examples.classes()[example.class_index].label)) all.push_back(example);
  });
  std::vector<Example> shown;
  for (const std::uint32_t i : thinned(first_rows(all.size()), most_takes)) shown.push_back(all[i]);
  return shown;
}

ExactMatrix some_frames(const std::vector<Example>& takes, std::size_t channels) {
  ExactMatrix some(takes.size() * frames_for_axes, channels);
  for (Index row = 0; row < some.rows(); ++row) {
    const Grid<float>& frames = takes[row / frames_for_axes].recording->frames;
    const auto frame = frames.row(row % frames_for_axes * frames.rows() / frames_for_axes);
    for (Index c = 0; c < some.cols(); ++c) some(row, c) = frame[c];
  }
  return some;
}

// Frames whose timing is not known are drawn at a common rate.
double shown_time_ms(const Recording& take, std::size_t frame) {
  if (!take.times_ms.empty()) return take.times_ms[frame];
  return static_cast<double>(frame) * 1000 / (take.rate > 0 ? take.rate : 50);
}

void show_against_time(Map& map, const std::vector<Example>& takes) {
  map.origin = map.across = map.to_x = {0};
  map.up = map.to_y = {1};
  map.time_ms = 1;
  for (const Example& take : takes) {
    map.time_ms =
        std::max(map.time_ms, shown_time_ms(*take.recording, take.recording->frames.rows() - 1));
  }
}

Marks path_of_take(const Map& map, const Example& take) {
  const Grid<float>& frames = take.recording->frames;
  Marks path;
  for (std::size_t frame = 0; frame < frames.rows(); ++frame) {
    path.push_back(map.place_of(frames.row(frame), take.class_index));
    if (map.time_ms > 0)
      path.back().x = static_cast<float>(shown_time_ms(*take.recording, frame) / map.time_ms);
  }
  return path;
}

// Keeps the ends, and points that are evenly spaced along the path.
Marks with_fewer_lines(const Marks& path, std::size_t lines) {
  std::vector<double> along{0};
  for (std::size_t i = 1; i < path.size(); ++i)
    along.push_back(along.back() +
                    std::hypot(path[i].x - path[i - 1].x, path[i].y - path[i - 1].y));
  const double step = along.back() / static_cast<double>(lines);
  Marks kept{path.front()};
  double last = 0;
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (!(along[i] - last > step)) continue;
    kept.push_back(path[i]);
    last = along[i];
  }
  kept.push_back(path.back());
  return kept;
}

}  // namespace

Map make_movement_map(const Dataset& examples, const Map::Request& request, const Stop& stop) {
  Map map;
  map.of_movements = true;
  map.regions.assign(Map::side * Map::side, Map::nothing);
  for (std::size_t c = 0; c < examples.classes().size(); ++c)
    map.labels.push_back(examples.classes()[c].label);

  const std::vector<Example> takes = takes_to_show(examples);
  const std::size_t channels = examples.size() > 0 ? examples.channels() : 2;
  const ExactMatrix frames = some_frames(takes, channels);
  const Eigen::RowVectorXd mean =
      frames.colwise().sum() / static_cast<double>(std::max<Index>(1, frames.rows()));
  if (request.features && !takes.empty()) {
    map.show_features({mean.begin(), mean.end()}, *request.features);
  } else if (channels == 1) {
    show_against_time(map, takes);
  } else if (channels == 2 || takes.empty()) {
    map.show_features({mean.begin(), mean.end()}, {0, 1});
  } else {
    show_main_axes(map, frames, mean);
  }

  Marks corners;
  for (const Example& take : takes) {
    stop.check();
    const Marks path = path_of_take(map, take);
    const auto [left, right] = std::ranges::minmax(path, {}, &Map::Mark::x);
    const auto [bottom, top] = std::ranges::minmax(path, {}, &Map::Mark::y);
    corners.insert(corners.end(), {left, right, bottom, top});
  }
  map.fit(corners, request.range);
  for (const Example& take : takes) {
    stop.check();
    map.takes.push_back(with_fewer_lines(
        path_of_take(map, take), std::min(most_lines / takes.size(), most_lines_in_a_take)));
  }
  return map;
}

}  // namespace discern
