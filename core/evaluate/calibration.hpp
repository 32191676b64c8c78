#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/stop.hpp"
#include "core/simd/buffer.hpp"

namespace discern {

// What a model made of examples that it was not trained on.
class HeldOut {
 public:
  explicit HeldOut(std::size_t class_count) : classes_(class_count) {}

  void add(const float* evidence, float sharpness, std::int32_t truth, float weight);
  // What the mean of several models' calibrated probabilities makes of the same examples.
  static HeldOut averaged(std::span<const HeldOut* const> members);

  // Finds the factor on the sharpness at which the confidence best foretells being right.
  void calibrate(const Stop& stop);
  [[nodiscard]] float factor() const { return factor_; }
  // The mean squared error of the calibrated probabilities.
  [[nodiscard]] double brier_score() const;

 private:
  struct Case {
    std::int32_t truth;
    std::uint32_t answer;
    float weight;
  };

  void probabilities(std::size_t row, float factor, simd::Buffer& out) const;
  [[nodiscard]] double surprise(double log_factor) const;

  std::size_t classes_;
  std::vector<Case> cases_;
  simd::Buffer evidence_;  // a row for each case, and room for the kernels
  float factor_ = 1;
};

}  // namespace discern
