#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/simd/filters.hpp"

namespace discern {

struct Onset {
  std::size_t samples_ago;  // from the hit's start to the end of the hop in which it was noticed
};

// Finds where hits begin, band by band, so that a quiet one is heard over another that still rings.
// Only the constructor allocates.
class OnsetDetector {
 public:
  struct Options {
    double sensitivity = 0.5;  // from 0 to 1
    double threshold_db = 40;  // the least peak level, where 100 is full scale
    double debounce_ms = 25;   // the least time between onsets

    bool operator==(const Options&) const = default;
  };

  // No onset began longer ago than this when it is noticed.
  static constexpr double latest_ms = 10;

  OnsetDetector(double rate, const Options& options);

  void set(const Options& options) noexcept;
  // What comes next does not follow on from the last. Sound that is already going on is no onset.
  void restart() noexcept;
  // As restart(), but as if silence came before, so that the very first sound is an onset.
  void restart_after_silence() noexcept;

  [[nodiscard]] std::size_t hop() const { return changes_.size(); }
  std::optional<Onset> hear(std::span<const float> one_hop) noexcept;

 private:
  static constexpr std::size_t bands = simd::FilterBank::bands;
  static constexpr std::size_t remembered_hops = 64;
  using Bands = std::array<float, bands>;

  float filter(std::span<const float> one_hop);
  [[nodiscard]] const Bands& levels_at(std::size_t hops_ago) const;
  [[nodiscard]] float rise_of(const Bands& levels, const Bands& reference) const;

  double rate_;
  float least_rise_ = 0;
  float least_peak_ = 0;
  std::int64_t debounce_ = 0;

  simd::FilterBank bank_{};
  Bands gains_{};
  Bands weights_{};
  std::vector<float> changes_;
  float previous_ = 0;
  float offset_ = 0;
  Bands powers_{};
  std::array<Bands, remembered_hops> levels_{};
  std::size_t hops_ = 0;
  std::int64_t deaf_ = 0;
};

// Where each hit begins, in a whole sound that is preceded by silence.
std::vector<std::size_t> find_onsets(std::span<const float> sound, double rate,
                                     const OnsetDetector::Options& options);

}  // namespace discern
