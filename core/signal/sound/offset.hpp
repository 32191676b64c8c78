#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace discern {

// Estimates a signal's DC offset. A high-pass filter would reshape every low sound, but this stays
// at zero for a signal that has no offset, and a hit does not move it.
class DcOffset {
 public:
  explicit DcOffset(double sample_rate = 44100);

  void hear(float sample) noexcept;
  [[nodiscard]] float value() const { return value_; }

 private:
  void hear_opening(float sample);
  void add_mean(float mean);

  float value_ = 0;

  std::int64_t opening_left_;  // samples of the first millisecond
  float lowest_;
  float highest_;

  std::int64_t span_;  // the samples that make one mean
  std::int64_t place_ = 0;
  double sum_ = 0;
  double weights_ = 0;
  std::array<float, 16> means_{};  // a ring
  std::size_t count_ = 0;
};

}  // namespace discern
