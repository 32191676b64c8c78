#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/signal/sound/fft.hpp"

namespace discern {

// A moment of a held sound. Its features do not depend on the level or the sample rate.
struct HeldFrame {
  // The outline of the spectrum, which keeps its place as the pitch moves, as a vowel's does.
  static constexpr std::size_t cepstra = 12;
  // The strength of each partial, which moves with the pitch, as a clarinet's hollowness does.
  static constexpr std::size_t partials = 11;
  // Last comes how clear the pitch is.
  static constexpr std::size_t size = cepstra + partials + 1;

  std::array<float, size> features;
  float level_db;  // RMS, where 100 is full scale
};

// Describes moments of a held sound. Only its constructor allocates.
class HeldAnalyser {
 public:
  static constexpr double window_ms = 42;

  explicit HeldAnalyser(double rate);

  [[nodiscard]] std::size_t length() const { return taper_.size(); }
  // Of length() samples.
  HeldFrame describe(std::span<const float> sound) noexcept;

 private:
  static constexpr std::size_t bands = 32;

  struct Pitch {
    float bins;     // of the fundamental
    float clarity;  // from 0 to 1
  };

  void add_outline(std::span<const float> power, float total, HeldFrame& frame) const noexcept;
  void add_partials(std::span<const float> power, float total, HeldFrame& frame) noexcept;
  [[nodiscard]] Pitch find_pitch() const noexcept;

  std::vector<float> taper_;
  RealFft fft_;
  float bin_hertz_;
  std::size_t first_bin_;
  std::vector<float> places_;    // of each bin that is heard, on the scale of bands
  std::vector<float> cosines_;   // a row of `bands` for each of the cepstra
  std::vector<float> pitches_;   // that are tried, in bins
  std::vector<float> loudness_;  // of the bins that a pitch is sought in
};

}  // namespace discern
