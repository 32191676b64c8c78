#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/stop.hpp"
#include "core/signal/sound/band_meter.hpp"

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
    double debounce_ms = 27;   // the least time between onsets

    bool operator==(const Options&) const = default;
  };

  // No onset began longer ago than this when it is noticed.
  static constexpr double latest_ms = 10;
  // An audio device may send zeros for this long before its first sound.
  static constexpr double device_delay_ms = 100;
  // It takes this long to learn the level of a steady sound.
  static constexpr double settling_ms = 40;

  OnsetDetector(double rate, const Options& options);

  void set(const Options& options) noexcept;
  // What comes next does not follow on from the last. Sound that is already going on is no onset:
  // any that starts within `first_block` samples, which Pd may pad with zeros, and a room's noise
  // that starts within the device's delay.
  void restart(std::size_t first_block = 0) noexcept;
  // As if silence came before, so that the very first sound is an onset.
  void restart_after_silence() noexcept;
  // No onset is noticed in this many samples more.
  void ignore_for(std::int64_t samples) noexcept;

  // About 0.7 ms.
  [[nodiscard]] std::size_t hop() const { return hop_; }
  // A sample that is not finite counts as 0.
  std::optional<Onset> hear(std::span<const float> one_hop) noexcept;

 private:
  using Bands = BandMeter::Bands;
  static constexpr std::size_t kept_hops = 64;

  float take_changes(std::span<const float> one_hop);
  void follow_powers();
  void follow_reference();
  void follow_floor();
  void note_first_sound();
  bool is_loud_enough(float peak);
  [[nodiscard]] std::size_t slot_of(std::size_t hops_ago) const {
    return (hops_ - hops_ago) % kept_hops;
  }
  [[nodiscard]] std::span<float> changes_of(std::size_t hops_ago);
  [[nodiscard]] float rise_of(std::size_t hops_ago) const;
  [[nodiscard]] std::size_t samples_since_start(float rise);

  double rate_;
  std::size_t hop_;
  float least_rise_ = 0;
  float least_peak_ = 0;
  std::size_t debounce_hops_ = 0;

  std::size_t hops_ = 0;  // heard since the restart
  float last_sample_ = 0;
  float offset_ = 0;
  std::vector<float> changes_;  // between successive samples; a ring of hops
  BandMeter meter_;
  std::array<Bands, kept_hops> powers_{};  // a ring

  Bands weights_{};
  Bands follow_rates_{};
  Bands reference_{};  // the powers that a hit must rise above
  Bands loudest_{};    // lately
  Bands quietest_{};
  Bands floor_{};  // changes well below this do not count

  std::size_t free_at_ = 0;  // the hop at which the debounce ends
  float wariness_ = 0;       // the extra share of rise that is needed just after that

  std::size_t first_block_ = 0;
  bool awaits_sound_ = false;
  std::size_t opened_at_ = 0;  // the hop by which sound that was going on has shown its level
  std::size_t settled_at_ = 0;
  float least_early_peak_ = 0;  // until then
};

// Where each hit begins, in a whole sound that is preceded by silence.
std::vector<std::size_t> find_onsets(std::span<const float> sound, double rate,
                                     const OnsetDetector::Options& options,
                                     const Stop& stop = Stop());

}  // namespace discern
