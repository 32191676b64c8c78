#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace discern {

// Measures a hit's energy in cells of time and frequency, and the energy that was already ringing
// in each. Cells are fixed in hertz and milliseconds, so the features are the same at any rate.
class HitAnalyser {
 public:
  // The cells are narrow bands over the whole window, then wide bands over each slice of it.
  static constexpr std::size_t narrow_bands = 64;
  static constexpr std::size_t wide_bands = 24;
  static constexpr std::size_t slices = 4;
  static constexpr std::size_t cells = narrow_bands + slices * wide_bands;
  // The features are the energy heard in each cell, then the energy ringing in each.
  static constexpr std::size_t feature_count = 2 * cells;

  // A hit's spectrum, whatever its level, scaled so that the distance between two is the RMS of
  // their difference in dB.
  using Fingerprint = std::array<float, wide_bands>;

  HitAnalyser(double rate, double window_ms);
  HitAnalyser(HitAnalyser&&) noexcept;
  HitAnalyser& operator=(HitAnalyser&&) noexcept;
  ~HitAnalyser();

  // The samples needed before the onset, and from it on.
  [[nodiscard]] std::size_t before() const { return before_; }
  [[nodiscard]] std::size_t after() const { return after_; }

  // Takes before() + after() samples. The features last until the next call.
  std::span<const float> describe(std::span<const float> before_and_after) noexcept;
  // The same for a place in a sound of any length, which is taken to be silent beyond its ends.
  std::span<const float> describe_at(std::span<const float> sound, std::size_t onset) noexcept;

  [[nodiscard]] static Fingerprint fingerprint(std::span<const float> features) noexcept;

  // Where a cell lies, from 0 to 1: among the bands, and in the window.
  [[nodiscard]] static float height_of(std::size_t cell);
  [[nodiscard]] static float time_of(std::size_t cell);
  // The highest frequency that a cell hears.
  [[nodiscard]] static double top_hz_of(std::size_t cell);

 private:
  class Bands;

  std::unique_ptr<Bands> narrow_;
  std::unique_ptr<Bands> wide_;
  std::size_t before_;
  std::size_t after_;
  std::size_t rise_;
  std::vector<float> excerpt_;
  std::array<float, feature_count> features_{};
};

}  // namespace discern
