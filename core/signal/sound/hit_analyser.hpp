#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace discern {

// Measures a hit's energy in cells of time and frequency, and the energy that was already ringing
// in each. Cells are fixed in hertz and milliseconds, so the features are the same at any rate.
class HitAnalyser {
 public:
  // The window is cut into frames, and each frame into bands.
  struct Resolution {
    std::size_t frames;
    std::size_t bands;
  };

  // For the pitch, the colour and the attack. The cells come in this order, frame by frame.
  static constexpr std::array<Resolution, 3> resolutions{{{1, 64}, {4, 24}, {12, 8}}};
  static constexpr std::size_t cells = 64 + 4 * 24 + 12 * 8;
  // The features are the energy heard in each cell, then the energy ringing in each.
  static constexpr std::size_t feature_count = 2 * cells;

  struct Place {
    float time;     // of the cell's middle, as a share of the window
    float height;   // from 0 for the lowest band to 1 for the highest
    double top_hz;  // the highest frequency that it hears
  };

  // The spectrum that a hit adds to the ringing, whatever its level. The plain distance between two
  // is the RMS of their difference in dB.
  using Fingerprint = std::array<float, resolutions[1].bands>;

  HitAnalyser(double rate, double window_ms);
  HitAnalyser(HitAnalyser&&) noexcept;
  HitAnalyser& operator=(HitAnalyser&&) noexcept;
  ~HitAnalyser();

  // The samples needed before the onset, and from it on.
  [[nodiscard]] std::size_t before() const { return before_; }
  [[nodiscard]] std::size_t after() const { return after_; }

  // Takes before() + after() samples. The features last until the next call.
  std::span<const float> describe(std::span<const float> before_and_after) noexcept;
  // The same for a place in a sound of any length, which counts as silent beyond its ends.
  std::span<const float> describe_at(std::span<const float> sound, std::size_t onset) noexcept;

  [[nodiscard]] static Fingerprint fingerprint(std::span<const float> features) noexcept;
  [[nodiscard]] static Place place_of(std::size_t cell);

 private:
  struct View;

  void take_excerpt(std::span<const float> sound, std::size_t onset) noexcept;

  std::vector<View> views_;  // one for each resolution
  std::size_t before_ = 0;
  std::size_t after_;
  std::size_t rise_;
  std::vector<float> excerpt_;
  std::array<float, feature_count> features_{};
};

}  // namespace discern
