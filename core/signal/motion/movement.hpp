#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/grid.hpp"

namespace discern {

// Frames with their times, which never fall. Neighbours may have the same time, and a source that
// sends only on change leaves long gaps in which nothing moved.
struct MovementView {
  std::span<const float> values;  // frame by frame
  std::span<const float> times_ms;

  [[nodiscard]] std::size_t size() const { return times_ms.size(); }
  [[nodiscard]] std::size_t channels() const { return values.size() / size(); }
  [[nodiscard]] std::span<const float> frame(std::size_t i) const {
    return values.subspan(i * channels(), channels());
  }
  [[nodiscard]] float duration_ms() const { return times_ms.back() - times_ms.front(); }
};

// It has at least one frame.
struct Movement {
  Grid<float> frames;
  std::vector<float> times_ms;

  [[nodiscard]] MovementView view() const { return {frames.values, times_ms}; }
};

// What is learnt from. There is at least one take, and every class has one.
struct MovementSet {
  std::vector<Movement> takes;        // perhaps with stillness at their ends
  std::vector<std::int32_t> classes;  // for each take
  std::size_t class_count = 0;
  std::vector<Movement> ignored;  // movement that must set nothing off

  [[nodiscard]] std::size_t channels() const { return takes[0].frames.columns; }
};

}  // namespace discern
