#pragma once

#include <array>
#include <random>

#include "core/base/stop.hpp"
#include "core/signal/motion/movement.hpp"

namespace discern {

// Describes a whole movement by a fixed number of features. Most are the share of time for which a
// small zero-sum kernel responds above a threshold, as in MiniRocket (Dempster, Schmidt and Webb).
class NamingFeatures {
 public:
  // Features of one kind, which lie together and have one unit.
  struct Group {
    std::size_t size;
    float share;  // of the variance that it should have, relative to the other groups
  };

  NamingFeatures() = default;
  // `scales` multiplies the channels. The thresholds are drawn from `takes`.
  NamingFeatures(std::span<const MovementView> takes, std::vector<float> scales,
                 std::mt19937& random, const Stop& stop);

  // The first group describes each part of the movement by itself.
  [[nodiscard]] std::array<Group, 6> groups() const;
  [[nodiscard]] std::span<const float> scales() const { return scales_; }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::size_t scratch_size() const;

  void describe(MovementView movement, float* scratch, float* features) const noexcept;
  // The RMS distance from its own mean.
  [[nodiscard]] float spread(MovementView movement, float* scratch) const noexcept;

 private:
  static constexpr std::size_t taps = 9;
  static constexpr std::size_t kernels_per_filter = 6;

  // It weighs three of the taps by 2, and the other six by -1.
  struct Kernel {
    std::array<std::uint8_t, 3> raised;
    float threshold;
  };
  struct Term {
    std::size_t track;
    float sign;
  };
  // Kernels that share a sum of tracks, and the spacing of their taps.
  struct Filter {
    std::vector<Term> terms;
    std::size_t dilation;
    std::array<Kernel, kernels_per_filter> kernels;
  };
  struct Room;

  [[nodiscard]] Filter random_filter(std::mt19937& random) const;
  void lay_out(MovementView movement, const Room& room) const;
  void mix(const Filter& filter, const Room& room) const;
  float* describe_kernels(const Room& room, float* features) const;
  float* describe_tracks(const Room& room, float* features) const;

  std::vector<float> scales_;
  std::size_t length_ = 0;  // movements are resampled to this many frames
  std::vector<Filter> filters_;
  std::vector<float> least_means_;  // of each channel, among the takes
  std::vector<float> most_means_;
};

}  // namespace discern
