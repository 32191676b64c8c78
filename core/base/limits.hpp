#pragma once

#include <algorithm>
#include <cstddef>

#include "core/base/error.hpp"

namespace discern::limits {

inline constexpr std::size_t features = 16384;
inline constexpr std::size_t classes = 1000;
inline constexpr std::size_t paired_classes = 200;  // for methods with a plane for each pair
inline constexpr std::size_t examples = 1'000'000;
inline constexpr std::size_t numbers = 16'000'000;
inline constexpr std::size_t ids = 2'000'000'000;  // given out in the life of a lesson
inline constexpr std::size_t file_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t json_depth = 64;
// Models compute in single precision, where the square of a larger feature would overflow.
inline constexpr double magnitude = 1e15;

inline constexpr std::size_t outputs = 256;

inline constexpr std::size_t channels = 256;
inline constexpr double movement_ms = 60'000;
inline constexpr double recorded_ms = 30 * 60'000;  // in a lesson
inline constexpr double sound_rate = 48'000;        // above it, a lesson holds less time

constexpr std::size_t movement_frames(std::size_t channel_count) {
  return std::min<std::size_t>(131'072, 4'194'304 / channel_count);
}

inline void check_outputs(std::size_t count) {
  if (count > outputs) fail("got ", count, " outputs; the limit is 256");
}

inline void check_channels(std::size_t count) {
  if (count > channels) fail("got ", count, " channels; the limit is 256");
}

inline void check_movement(double duration_ms) {
  if (duration_ms > movement_ms) fail("the movement is too long; the limit is 60 seconds");
}

inline void check_recorded(double total_ms) {
  if (total_ms > recorded_ms) fail("too much is recorded; the limit is 30 minutes in a lesson");
}

// Any more would not fit in a file, nor open again from a patch.
inline void check_sound_samples(std::size_t total) {
  if (static_cast<double>(total) > recorded_ms / 1000 * sound_rate) {
    fail("too much is recorded; the limit is 30 minutes in a lesson at 48 kHz, and 15 at 96");
  }
}

// Refuses, by name, a training set that is past a limit.
inline void check(std::size_t example_count, std::size_t feature_count, std::size_t class_count) {
  if (feature_count > features) fail("got ", feature_count, " features; the limit is ", features);
  if (class_count > classes) fail("too many classes; the limit is 1000");
  if (example_count > examples) fail("too many examples; the limit is 1000000");
  if (example_count * feature_count > numbers) {
    fail("too many numbers; the limit is 16 million in all examples together");
  }
}

}  // namespace discern::limits
