#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace discern {

// Finds the samples at which a sound leaps above what came just before it.
class Onsets {
 public:
  void configure(double sample_rate, double least_amplitude, double debounce_ms) {
    least_ = static_cast<float>(least_amplitude);
    debounce_ = static_cast<std::int64_t>(debounce_ms * sample_rate / 1000);
    release_ = static_cast<float>(std::exp(-1000 / (release_ms * sample_rate)));
    follow_ = static_cast<float>(1 - std::exp(-1000 / (follow_ms * sample_rate)));
  }

  bool is_onset(float sample) {
    const float size = std::abs(sample);
    // The constant keeps the envelope above denormal numbers.
    envelope_ = std::max(size, envelope_ * release_ + 1e-12F);
    background_ += (envelope_ - background_) * follow_;
    if (--deaf_ >= 0 || size < least_ || size < leap * background_) return false;
    deaf_ = debounce_;
    return true;
  }

  // The next onset may come after this many samples, whatever the debounce.
  void listen_within(std::int64_t samples) { deaf_ = std::min(deaf_, samples); }
  void ignore_for(std::int64_t samples) { deaf_ = std::max(deaf_, samples); }
  [[nodiscard]] std::int64_t debounce() const { return debounce_; }
  void forget_level() { envelope_ = background_ = 0; }
  void restart() {
    forget_level();
    deaf_ = 0;
  }

 private:
  // Slow enough to bridge the peaks of the lowest notes.
  static constexpr double release_ms = 40;
  static constexpr double follow_ms = 8;
  static constexpr float leap = 2;

  float least_ = 1;
  std::int64_t debounce_ = 0;
  float release_ = 0;
  float follow_ = 0;
  float envelope_ = 0;
  float background_ = 0;
  std::int64_t deaf_ = 0;
};

}  // namespace discern
