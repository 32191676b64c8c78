#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace discern {

// The mean square of a stretch of sound, and that of its slope, in which a small bright sound
// stands out from a large dull one.
struct SoundPower {
  float whole = 0;
  float treble = 0;

  [[nodiscard]] bool exceeds(const SoundPower& other, float ratio) const {
    return whole > ratio * other.whole || treble > ratio * other.treble;
  }
  [[nodiscard]] SoundPower times(float ratio) const { return {ratio * whole, ratio * treble}; }
  [[nodiscard]] SoundPower at_least(const SoundPower& other) const {
    return {std::max(whole, other.whole), std::max(treble, other.treble)};
  }
  [[nodiscard]] SoundPower at_most(const SoundPower& other) const {
    return {std::min(whole, other.whole), std::min(treble, other.treble)};
  }
};

// No room is taken to be louder than this: 40 dB below full scale.
inline constexpr float loudest_room_power = 1e-4F;

// The power of a stream in its latest frames.
class SoundLevels {
 public:
  static constexpr double frame_ms = 2.5;

  explicit SoundLevels(double rate)
      : rate_(rate), frame_(std::max<std::int64_t>(1, samples_in(frame_ms))) {}

  [[nodiscard]] std::int64_t samples_in(double ms) const { return std::llround(ms * rate_ / 1000); }
  // The number of samples in the frames so far.
  [[nodiscard]] std::int64_t now() const { return frames_ * frame_; }

  // Calls on_frame() as each frame is completed.
  template <class OnFrame>
  void hear(std::span<const float> samples, float offset, OnFrame on_frame) noexcept {
    while (!samples.empty()) {
      const std::size_t count = std::min<std::size_t>(samples.size(), frame_ - filled_);
      SoundPower sum = sum_;
      float previous = previous_;
      for (const float raw : samples.first(count)) {
        const float sample = raw - offset;
        sum.whole += sample * sample;
        sum.treble += (sample - previous) * (sample - previous);
        previous = sample;
      }
      previous_ = previous;
      sum_ = sum;
      samples = samples.subspan(count);
      filled_ += static_cast<std::int64_t>(count);
      if (filled_ < frame_) return;
      powers_[static_cast<std::size_t>(frames_++) % powers_.size()] = sum;
      sum_ = {};
      filled_ = 0;
      on_frame();
    }
  }

  // Over the 10 ms that end at this time, which is half a period of the lowest drum.
  [[nodiscard]] SoundPower power_at(std::int64_t time) const {
    constexpr std::int64_t frames = 4;
    const std::int64_t end = std::min(time / frame_, frames_);
    SoundPower sum;
    for (std::int64_t frame = std::max<std::int64_t>(0, end - frames); frame < end; ++frame) {
      const SoundPower& each = powers_[static_cast<std::size_t>(frame) % powers_.size()];
      sum = {sum.whole + each.whole, sum.treble + each.treble};
    }
    return sum.times(1 / static_cast<float>(frames * frame_));
  }

  // The times must be within the latest 140 ms.
  [[nodiscard]] SoundPower peak_between(std::int64_t start, std::int64_t end) const {
    SoundPower peak = power_at(end);
    for (std::int64_t time = start; time < end; time += frame_)
      peak = peak.at_least(power_at(time));
    return peak;
  }

 private:
  double rate_;
  std::int64_t frame_;
  std::array<SoundPower, 64> powers_{};  // a ring of sums
  std::int64_t frames_ = 0;
  std::int64_t filled_ = 0;
  SoundPower sum_;
  float previous_ = 0;
};

}  // namespace discern
