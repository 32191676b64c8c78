#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/plot/scene.hpp"

namespace discern::testing {
namespace {

// CIE L*a*b* under D65. Pd makes each digit 32 steps of sRGB, up to 255.
std::array<double, 3> lab_of(int colour) {
  const auto linear = [](int digit) {
    const double value = std::min(32 * digit, 255) / 255.0;
    return value > 0.04045 ? std::pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
  };
  const auto curve = [](double t) { return t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16.0 / 116; };
  const double r = linear(colour / 100);
  const double g = linear(colour / 10 % 10);
  const double b = linear(colour % 10);
  const double x = curve((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505);
  const double y = curve(0.2126 * r + 0.7152 * g + 0.0722 * b);
  const double z = curve((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089);
  return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

double colour_difference(int first, int second) {
  const std::array a = lab_of(first);
  const std::array b = lab_of(second);
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

// Those of its region, and of its mark.
std::pair<int, int> colours_of_class(std::size_t class_index) {
  Map map;
  map.regions.assign(Map::side * Map::side, static_cast<std::int32_t>(class_index));
  map.examples.push_back({0.5F, 0.5F, class_index});
  scene::Shapes shapes = scene::of_map(map, "");
  std::erase_if(shapes, [](const scene::Shape& shape) { return shape.words.has_value(); });
  return {shapes.at(shapes.size() - 2).fill, shapes.back().fill};
}

}  // namespace

// A difference of 2 can just be seen side by side.
TEST_CASE("the plot gives the first dozen classes colours that are far apart to the eye") {
  for (std::size_t first = 0; first < 12; ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      INFO(first, " and ", second);
      CHECK(colour_difference(colours_of_class(first).first, colours_of_class(second).first) > 20);
      CHECK(colour_difference(colours_of_class(first).second, colours_of_class(second).second) >
            25);
    }
  }
}

}  // namespace discern::testing
