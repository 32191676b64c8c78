#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/grid.hpp"
#include "core/data/label.hpp"

namespace discern {

// What was played, kept raw: the frames of a movement, or the samples of a sound.
struct Recording {
  enum class Kind : std::uint8_t { movement, sound };

  Kind kind = Kind::movement;
  Grid<float> frames = {};           // a column for each channel
  std::vector<float> times_ms = {};  // of each frame, from 0; empty if they are evenly spaced
  float rate = 0;                    // of evenly spaced frames, in Hz; 0 if it is not known

  // Its row in a Dataset: the duration in ms, the number of frames, and a digest in two parts. So
  // whatever compares examples by their rows tells recordings apart too.
  std::array<Real, 4> summary = {};

  // 0 if the timing is not known.
  [[nodiscard]] double duration_ms() const;
};

using RecordingPtr = std::shared_ptr<const Recording>;

// Fills in the summary. Throws an Error if the recording is empty, damaged or past a limit.
RecordingPtr seal(Recording recording);

// Throws an Error unless it can be learnt as a movement with this label.
void check_movement(const Recording& recording, const Label& label);
[[noreturn]] void fail_channels(std::size_t got, std::size_t expected);

// What an example is of: a row of features, or a recording.
struct Input {
  template <class Features>
  requires std::is_convertible_v<const Features&, std::span<const Real>> Input(
      const Features& row, std::size_t its_outputs = 0)
      : features(row), outputs(its_outputs) {}
  Input(RecordingPtr its_recording)
      : features(its_recording->summary), recording(std::move(its_recording)) {}

  std::span<const Real> features;
  RecordingPtr recording;
  std::size_t outputs = 0;  // so many of the last features are the example's target
};

}  // namespace discern
