#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/base/limits.hpp"
#include "core/data/recording.hpp"

namespace discern {

// Frames by their numbers, without the one at `end`.
struct FrameRange {
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - first; }
};

// The latest frames of a stream, as they came. Frames are numbered from 0 for good.
class FrameHistory {
 public:
  [[nodiscard]] std::size_t channels() const { return channels_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t end() const { return end_; }
  [[nodiscard]] std::size_t begin() const {
    return std::max(begin_, end_ - std::min(end_, capacity_));
  }

  // Forgets all frames. Memory that is never written costs nothing.
  void set_channels(std::size_t channels) {
    begin_ = end_;
    if (std::exchange(channels_, channels) == channels) return;
    capacity_ = limits::movement_frames(channels);
    values_ = std::make_unique_for_overwrite<float[]>(capacity_ * channels);
    times_ms_ = std::make_unique_for_overwrite<double[]>(capacity_);
  }

  void push(std::span<const Real> frame, double ms) {
    const std::size_t slot = end_++ % capacity_;
    std::ranges::transform(frame, &values_[slot * channels_],
                           [](Real value) { return static_cast<float>(value); });
    times_ms_[slot] = ms;
  }

  [[nodiscard]] std::span<const float> frame(std::size_t number) const {
    return {&values_[number % capacity_ * channels_], channels_};
  }
  [[nodiscard]] double time_ms(std::size_t number) const { return times_ms_[number % capacity_]; }

  // The first frame at or after this time, or else `end`.
  [[nodiscard]] std::size_t first_from(double ms, std::size_t end) const {
    std::size_t number = end;
    while (number > begin() && time_ms(number - 1) >= ms) --number;
    return number;
  }

  // Infinite if there are more frames than can be kept.
  [[nodiscard]] double duration_ms(FrameRange range) const {
    if (capacity_ > 0 && range.size() > capacity_) return HUGE_VAL;
    const std::size_t first = std::max(range.first, begin());
    return first < range.end ? time_ms(range.end - 1) - time_ms(first) : 0;
  }

  // Frames that all came at once, as from a file, have no timing.
  [[nodiscard]] Recording cut(FrameRange range) const {
    Recording recording;
    for (std::size_t number = range.first; number < range.end; ++number) {
      recording.frames.add_row(frame(number));
      recording.times_ms.push_back(static_cast<float>(time_ms(number) - time_ms(range.first)));
    }
    if (recording.duration_ms() == 0) recording.times_ms.clear();
    return recording;
  }

 private:
  std::size_t channels_ = 0;
  std::size_t capacity_ = 0;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::unique_ptr<float[]> values_;
  std::unique_ptr<double[]> times_ms_;
};

}  // namespace discern
