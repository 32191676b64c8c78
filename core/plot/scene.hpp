// Pictures as lists of plain shapes, in pixels from the top left.
#pragma once

#include <map>

#include "core/plot/map.hpp"

namespace discern::scene {

inline constexpr float side = 320;  // of the square picture; a legend and a caption follow below

struct Point {
  float x;
  float y;
};

// Four corners, or else a text at the first. Colours are three digits: red, green and blue.
struct Shape {
  std::array<Point, 4> corners{};
  int fill = 0;
  int outline = 0;
  std::optional<std::string> words = {};
  bool hidden = false;
};

using Shapes = std::vector<Shape>;

// Counts of answers, by the true label and then the answered one.
struct Confusion {
  std::vector<Label> labels;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> counts;
  double accuracy = 0;

  void add(const Label& truth, const Label& answered, std::size_t count);
};

Point pixel_of(const Map::Mark& mark);

// `hint` says what a click does.
Shapes of_map(const Map& map, const std::string& hint);
Shapes of_confusion(const Confusion& confusion);
Shapes of_pad();
Shape trail_line(Point from, Point to);

// A map of movements keeps these of its shapes hidden, for the lines of the live trail.
inline constexpr std::size_t first_trail_shape = 1;
inline constexpr std::size_t trail_shapes = 128;

}  // namespace discern::scene
