#include "core/plot/scene.hpp"

#include <algorithm>
#include <cmath>

namespace discern::scene {
namespace {

constexpr int black = 0;
constexpr int white = 999;
constexpr int grey = 555;
constexpr float line_height = 17;

struct Hue {
  int mark;
  int region;
};

// The first three are after Okabe and Ito's for colour-blind readers. Marks differ in shape as
// well.
constexpr std::array<Hue, 12> hues{{{46, 679},     // blue
                                    {750, 975},    // orange
                                    {54, 576},     // green
                                    {406, 759},    // purple
                                    {700, 955},    // red
                                    {880, 993},    // yellow
                                    {222, 666},    // grey
                                    {947, 979},    // pink
                                    {420, 653},    // brown
                                    {480, 693},    // lime
                                    {77, 399},     // turquoise
                                    {402, 645}}};  // wine

const Hue& hue_of(std::size_t class_index) { return hues[class_index % hues.size()]; }

// From pale yellow to dark blue, each darker than the last.
constexpr std::array<int, Map::Shading::shades> shade_colours{997, 786, 685, 575, 475, 375,
                                                              265, 256, 146, 135, 24,  13};

int colour_of_shade(std::size_t shade) {
  return shade_colours[std::min(shade, shade_colours.size() - 1)];
}

int colour_of_region(const Map& map, std::size_t region) {
  return map.shading ? colour_of_shade(region) : hue_of(region).region;
}

Shape rectangle(float left, float top, float right, float bottom, int colour) {
  return {{{{left, top}, {right, top}, {right, bottom}, {left, bottom}}}, colour, colour};
}

// A narrow rectangle, since a shape's outline is too thin to show its colour.
Shape thick_line(Point from, Point to, int colour) {
  const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const float dx = is_steep ? 1 : 0;
  const float dy = 1 - dx;
  const Point a{std::round(from.x), std::round(from.y)};
  const Point b{std::round(to.x), std::round(to.y)};
  return {{{a, b, {b.x + dx, b.y + dy}, {a.x + dx, a.y + dy}}}, colour, colour};
}

// Cut to a number of characters, never in the middle of one.
Shape caption(Point at, const std::string& words, std::size_t most = 45, int colour = black) {
  std::size_t end = 0;
  for (std::size_t characters = 0; end < words.size(); ++end) {
    if ((static_cast<unsigned char>(words[end]) & 0xC0U) != 0x80 && ++characters > most) break;
  }
  return {{at}, colour, colour, words.substr(0, end)};
}

Shape mark(Point at, std::size_t class_index, float size) {
  constexpr std::array<std::array<Point, 4>, 5> outlines{
      {{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}},
       {{{0, -1.4F}, {1.4F, 0}, {0, 1.4F}, {-1.4F, 0}}},
       {{{0, -1.4F}, {1.3F, 1}, {0, 1}, {-1.3F, 1}}},
       {{{0, 1.4F}, {1.3F, -1}, {0, -1}, {-1.3F, -1}}},
       {{{-0.6F, -1.5F}, {0.6F, -1.5F}, {0.6F, 1.5F}, {-0.6F, 1.5F}}}}};
  Shape shape{outlines[class_index % outlines.size()], hue_of(class_index).mark, black};
  for (Point& corner : shape.corners)
    corner = {std::round(at.x) + std::round(size * corner.x),
              std::round(at.y) + std::round(size * corner.y)};
  return shape;
}

// A white rim sets it off from a region of its own shade.
void add_shaded_mark(Shapes& shapes, const Map::Mark& example) {
  shapes.push_back(mark(pixel_of(example), 0, 5));
  shapes.back().fill = white;
  shapes.push_back(mark(pixel_of(example), 0, 3));
  shapes.back().fill = shapes.back().outline = colour_of_shade(example.class_index);
}

// Runs of equal cells become rectangles. Undecided ones are striped.
void add_regions(Shapes& shapes, const Map& map) {
  constexpr float cell = side / Map::side;
  for (std::size_t row = 0; row < Map::side; ++row) {
    const std::int32_t* cells = &map.regions[row * Map::side];
    const float top = static_cast<float>(row) * cell;
    for (std::size_t first = 0, end = 1; first < Map::side; first = end++) {
      while (end < Map::side && cells[end] == cells[first]) ++end;
      if (cells[first] == Map::nothing) continue;
      const bool decided = cells[first] >= 0;
      shapes.push_back(rectangle(static_cast<float>(first) * cell, top,
                                 static_cast<float>(end) * cell - 1, top + (decided ? cell - 1 : 0),
                                 decided ? colour_of_region(map, cells[first]) : grey));
    }
  }
}

// A mark shows where each take starts.
void add_takes(Shapes& shapes, const Map& map) {
  shapes.resize(first_trail_shape + trail_shapes, {.hidden = true});
  for (const std::vector<Map::Mark>& take : map.takes) {
    for (std::size_t i = 1; i < take.size(); ++i) {
      shapes.push_back(
          thick_line(pixel_of(take[i - 1]), pixel_of(take[i]), hue_of(take[i].class_index).mark));
    }
    if (!take.empty()) shapes.push_back(mark(pixel_of(take[0]), take[0].class_index, 4));
  }
}

std::string name_of_axes(const Map& map) {
  if (map.of_sounds) return "brighter to the right";
  if (map.time_ms > 0) return "against time";
  if (!map.features) return map.of_movements || map.shading ? "main axes" : "best directions";
  return text(map.of_movements ? "channels " : "features ", (*map.features)[0], " and ",
              (*map.features)[1]);
}

void add_legend(Shapes& shapes, const std::vector<Label>& labels) {
  const std::size_t columns = labels.size() <= 8 ? 4 : 5;
  const std::size_t shown = labels.size() <= 2 * columns ? labels.size() : 2 * columns - 1;
  for (std::size_t c = 0; c < std::min(labels.size(), 2 * columns); ++c) {
    const std::size_t row = c / columns;
    const Point at{static_cast<float>(c % columns) * side / static_cast<float>(columns) + 10,
                   side + 12 + static_cast<float>(row) * line_height};
    if (c < shown) shapes.push_back(mark(at, c, 4));
    shapes.push_back(caption({at.x + 9, at.y - 7},
                             c < shown ? to_text(labels[c]) : text("+", labels.size() - shown),
                             columns == 4 ? 8 : 6));
  }
}

std::string with_four_digits(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::general, 4)
                             .ptr};
}

void add_scale(Shapes& shapes, const Map::Shading& shading) {
  constexpr float step = (side - 8) / Map::Shading::shades;
  for (std::size_t shade = 0; shade < Map::Shading::shades; ++shade) {
    const float left = 4 + static_cast<float>(shade) * step;
    shapes.push_back(rectangle(left, side + 7, left + step - 1, side + 17, colour_of_shade(shade)));
  }
  shapes.push_back(
      caption({4, side + 5 + line_height},
              text("output ", shading.output, ", from ", with_four_digits(shading.least), " to ",
                   with_four_digits(shading.most))));
}

constexpr Point footer{4, side + 5 + 2 * line_height};

Shapes blank() {
  Shapes shapes{rectangle(0, 0, side, side, white)};
  shapes[0].outline = grey;
  return shapes;
}

}  // namespace

void Confusion::add(const Label& truth, const Label& answered, std::size_t count) {
  const auto index_of = [this](const Label& label) {
    const std::size_t index = std::find(labels.begin(), labels.end(), label) - labels.begin();
    if (index == labels.size()) labels.push_back(label);
    return index;
  };
  const std::size_t row = index_of(truth);
  counts[{row, index_of(answered)}] = count;
}

Point pixel_of(const Map::Mark& mark) {
  const auto inside = [](float place) { return place > 0 ? std::min(place * side, side - 3) : 0; };
  return {std::max(3.0F, inside(mark.x)), std::max(3.0F, inside(1 - mark.y))};
}

Shapes of_map(const Map& map, const std::string& hint) {
  Shapes shapes = blank();
  if (map.of_movements) add_takes(shapes, map);
  add_regions(shapes, map);
  for (const Map::Mark& example : map.examples) {
    if (map.shading) {
      add_shaded_mark(shapes, example);
    } else {
      shapes.push_back(mark(pixel_of(example), example.class_index, map.of_sounds ? 5 : 3));
    }
  }
  for (const Map::Mark& prototype : map.prototypes) {
    shapes.push_back(mark(pixel_of(prototype), prototype.class_index, 6));
    shapes.push_back(mark(pixel_of(prototype), prototype.class_index, 2));
    shapes.back().fill = shapes.back().outline = white;
  }
  add_legend(shapes, map.labels);
  if (map.shading && !map.examples.empty()) add_scale(shapes, *map.shading);
  shapes.push_back(caption(footer, text(name_of_axes(map), " | ", hint), 45, 333));
  return shapes;
}

Shapes of_confusion(const Confusion& confusion) {
  constexpr std::size_t most_classes = 40;
  constexpr float margin = 60;
  Shapes shapes = blank();
  const std::size_t count = std::min(confusion.labels.size(), most_classes);
  const float cell = (side - margin) / static_cast<float>(std::max<std::size_t>(1, count));
  const auto fits = static_cast<std::size_t>(cell / 7.5F);
  std::vector<std::size_t> totals(confusion.labels.size());
  for (const auto& [place, number] : confusion.counts) totals[place.first] += number;
  for (const auto& [place, number] : confusion.counts) {
    if (place.first >= count || place.second >= count) continue;
    const Point at{margin + static_cast<float>(place.second) * cell,
                   margin / 2 + static_cast<float>(place.first) * cell};
    const bool is_most = 2 * number > totals[place.first];
    const Hue& hue = hue_of(place.first == place.second ? 0 : 1);
    shapes.push_back(
        rectangle(at.x, at.y, at.x + cell - 2, at.y + cell - 2, is_most ? hue.mark : hue.region));
    const bool is_dark = is_most && place.first == place.second;
    if (text(number).size() <= fits && cell >= 13)
      shapes.push_back(
          caption({at.x + 2, at.y + cell / 2 - 8}, text(number), fits, is_dark ? white : black));
  }
  for (std::size_t c = 0; c < count && cell >= 9; ++c) {
    const float along = static_cast<float>(c) * cell;
    shapes.push_back(
        caption({3, margin / 2 + along + cell / 2 - 8}, to_text(confusion.labels[c]), 8));
    shapes.push_back(caption({margin + along + 2, 12}, to_text(confusion.labels[c]),
                             std::max<std::size_t>(1, fits)));
  }
  shapes.push_back(caption(
      {4, side + 5}, count == 0 ? "send 'evaluate' to the classifier"
                                : text(std::round(1000 * confusion.accuracy) / 10, " % right")));
  shapes.push_back(
      caption({4, side + 5 + line_height}, "rows: taught as | columns: answered", 45, 333));
  shapes.push_back(caption(footer, "a click goes back to the regions", 45, 333));
  return shapes;
}

Shapes of_pad() {
  Shapes shapes = blank();
  shapes.push_back(caption(footer, "draw with the mouse", 45, 333));
  return shapes;
}

Shape trail_line(Point from, Point to) { return thick_line(from, to, black); }

}  // namespace discern::scene
