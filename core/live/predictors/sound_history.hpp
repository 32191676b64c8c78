#pragma once

#include <atomic>
#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "core/signal/sound/sound_cutter.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {

// The latest seconds of a stream. Its times count samples, and there is silence before time 0.
// One thread writes, and others may copy out what is not about to be overwritten.
class SoundHistory {
 public:
  SoundHistory(double rate, std::size_t least_capacity)
      : rate_(rate), samples_(std::bit_ceil(least_capacity)) {}

  [[nodiscard]] double rate() const { return rate_; }
  [[nodiscard]] std::int64_t samples_in(double ms) const { return std::llround(ms * rate_ / 1000); }
  [[nodiscard]] std::int64_t capacity() const { return std::ssize(samples_); }
  [[nodiscard]] std::int64_t end() const { return end_; }

  // Appends sample_at(0) to sample_at(count - 1).
  template <class SampleAt>
  void append(std::size_t count, SampleAt sample_at) noexcept {
    const std::span ring(samples_);
    const auto first = static_cast<std::size_t>(end_);
    for (std::size_t i = 0; i < count; ++i)
      ring[(first + i) & (ring.size() - 1)].store(sample_at(i), std::memory_order_relaxed);
    end_ += static_cast<std::int64_t>(count);
  }

  // Fills `into` from this time on, less a DC offset.
  void copy(std::int64_t start, std::span<float> into, float dc_offset = 0) const noexcept {
    const std::span ring(samples_);
    const auto silent =
        static_cast<std::size_t>(std::clamp<std::int64_t>(-start, 0, std::ssize(into)));
    std::fill_n(into.begin(), silent, 0.0F);
    const auto first = static_cast<std::size_t>(start);
    for (std::size_t i = silent; i < into.size(); ++i)
      into[i] = ring[(first + i) & (ring.size() - 1)].load(std::memory_order_relaxed) - dc_offset;
  }

 private:
  double rate_;
  // Atomic, because a copy that was given up may still be running when its samples are overwritten.
  std::vector<std::atomic<float>> samples_;
  std::int64_t end_ = 0;
};

// A stretch of a history that is to become a recording.
struct SoundExcerpt {
  std::shared_ptr<const SoundHistory> history;
  std::int64_t start = 0;
  std::int64_t end = 0;
  float dc_offset = 0;

  // Null if it is all silence. Any thread may call it.
  [[nodiscard]] RecordingPtr record() const {
    std::vector<float> samples(static_cast<std::size_t>(end - start));
    history->copy(start, samples, dc_offset);
    return is_silence(samples) ? nullptr
                               : seal(sound_recording(std::move(samples), history->rate()));
  }
};

}  // namespace discern
