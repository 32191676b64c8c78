#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/signal/sound/fft_library.h"
#include "core/simd/buffer.hpp"

namespace discern {

// The power spectrum of a real signal. Only the constructor allocates.
class RealFft {
 public:
  // The least size from `count` up that can be transformed: a multiple of 32 with no prime factor
  // above 5.
  static std::size_t size_for(std::size_t count);

  explicit RealFft(std::size_t size);

  // Zeros at first, and left alone by power(), so padding is written once.
  std::span<float> input() { return input_; }
  // The squared magnitudes of the size / 2 + 1 bins, unscaled. Valid until the next call.
  std::span<const float> power() noexcept;

 private:
  struct Close {
    void operator()(DiscernFft* fft) const { discern_fft_close(fft); }
  };

  std::unique_ptr<DiscernFft, Close> fft_;
  simd::Buffer input_;
  simd::Buffer bins_;
  simd::Buffer work_;  // the transform's scratch, and then the powers
};

}  // namespace discern
