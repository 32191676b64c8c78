#pragma once

#include <array>
#include <optional>

#include "core/base/stop.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {

// Adds `gain` times the sound to the mix, as far as both go.
void mix_into(std::span<float> mix, std::span<const float> sound, float gain);

// Plays a set's hits into a mix, with no click at either end. Times are in samples.
class HitSampler {
 public:
  struct Stroke {
    std::int32_t sound;
    std::size_t onset;  // in the mix; at least lead()
    float gain;
    double speed;                       // near 1
    std::optional<std::size_t> damped;  // when it has faded out, if it does not ring on
  };

  // `window` is how much of each hit will be analysed.
  HitSampler(const SoundSet& set, std::size_t window, const Stop& stop);

  // How long before its onset a stroke begins to sound.
  [[nodiscard]] std::size_t lead() const { return lead_; }
  // Within the window.
  [[nodiscard]] float peak_of(std::int32_t sound) const;
  // Whether its lead is so loud that it may hold an earlier hit.
  [[nodiscard]] bool follows_closely(std::int32_t sound) const;

  // The mix goes on for at least the window after the onset.
  void play(const Stroke& stroke, std::span<float> mix) const;

 private:
  static constexpr std::size_t phases = 32;
  static constexpr std::size_t taps = 8;

  [[nodiscard]] std::vector<float> faded(std::span<const float> recording) const;
  void add_bent(const float* from, std::size_t used, float gain, std::span<float> mix) const;

  std::size_t window_;
  std::size_t recorded_lead_;
  std::size_t fade_;
  std::size_t lead_;
  std::vector<std::vector<float>> hits_;
  std::array<std::array<float, taps>, phases> interpolators_{};
};

}  // namespace discern
