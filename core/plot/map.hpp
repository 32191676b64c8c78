#pragma once

#include <array>
#include <optional>

#include "core/base/stop.hpp"
#include "core/data/dataset.hpp"
#include "core/methods/answering/decider.hpp"

namespace discern {

// A flat picture of a learner. Places in it run from 0 to 1, rightwards and upwards.
struct Map {
  static constexpr std::size_t side = 80;
  static constexpr std::int32_t ambiguous = -1;
  static constexpr std::int32_t nothing = -2;  // far, or untrained

  using Range = std::array<double, 4>;  // left, right, bottom, top

  struct Request {
    // Without these, two features are shown as they are, and more in the two directions that best
    // separate the classes.
    std::optional<std::array<std::size_t, 2>> features;
    std::optional<Range> range;
    // What the learner is taught from, which it could not tell without examples.
    std::optional<Recording::Kind> recording_kind;
    bool has_targets = false;
    std::size_t output = 0;  // the one to shade
  };

  // One output, in shades from the least to the most that was taught.
  struct Shading {
    static constexpr std::size_t shades = 12;

    std::size_t output = 0;
    double least = 0;
    double most = 0;
  };

  struct Mark {
    float x;
    float y;
    std::size_t class_index;
  };

  std::vector<Label> labels;
  std::optional<std::array<std::size_t, 2>> features;
  Range range{0, 1, 0, 1};
  // The input at a place is origin + x across + y up.
  std::vector<double> origin;
  std::vector<double> across;
  std::vector<double> up;
  // The place of an input is these two linear functions of its offset from the origin.
  std::vector<double> to_x;
  std::vector<double> to_y;

  std::vector<std::int32_t> regions;  // each cell's class, row by row from the top
  std::vector<Mark> examples;         // at most a few hundred, of all classes
  std::vector<Mark> prototypes;

  // A map of movements has lines in place of marks and regions, and its inputs are frames.
  bool of_movements = false;
  double time_ms = 0;  // from left to right, if one channel is shown against time
  std::vector<std::vector<Mark>> takes;
  // A map of sounds has marks alone, and no input lies at a place in it.
  bool of_sounds = false;
  // In a map of an output, marks and cells have a shade in place of a class.
  std::optional<Shading> shading;

  [[nodiscard]] std::vector<Real> input_at(double x, double y) const;
  // At the middle of one of the cells.
  [[nodiscard]] std::vector<Real> input_of_cell(std::size_t cell) const;
  template <class Number>
  [[nodiscard]] Mark place_of(std::span<const Number> input, std::size_t class_index = 0) const {
    double x = 0;
    double y = input.size() == 1 && time_ms == 0 ? 0.5 : 0;
    for (std::size_t f = 0; f < input.size(); ++f) {
      x += to_x[f] * (input[f] - origin[f]);
      y += to_y[f] * (input[f] - origin[f]);
    }
    return {static_cast<float>(x), static_cast<float>(y), class_index};
  }

  // Sets the range, around these marks unless one is `wanted`, and scales the axes to it. Until
  // then places are in the axes' own units.
  void fit(std::span<const Mark> marks, const std::optional<Range>& wanted);
  // Features that are not shown stay at their `means`. Throws an Error if there is no such feature.
  void show_features(std::vector<double> means, std::array<std::size_t, 2> shown);
};

inline constexpr std::size_t most_marks = 400;

// At most about `most`: the same number from each class, where it has that many.
Dataset sample_of_classes(const Dataset& examples, std::size_t most);

// `model` may be null. Throws an Error if the request names a feature that there is not.
Map make_map(const Dataset& examples, const TrainedModelPtr& trained, const Abstention& abstention,
             const Map::Request& request, const Stop& stop);

}  // namespace discern
