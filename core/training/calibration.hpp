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
  [[nodiscard]] std::size_t size() const { return cases_.size(); }

  // Finds the factor on the sharpness at which the confidence best foretells being right. Call it
  // once, after the last add().
  void calibrate(const Stop& stop);
  [[nodiscard]] float factor() const { return factor_; }

  // These take several calibrated models' results on the same examples, and average the
  // probabilities.
  static HeldOut averaged(std::span<const HeldOut* const> members);
  // The mean squared error.
  static double brier_score(std::span<const HeldOut* const> members);

 private:
  struct Case {
    std::int32_t truth;
    std::uint32_t answer;
    float weight;
  };

  static void mean_row(std::span<const HeldOut* const> members, std::size_t row,
                       simd::Buffer& mean);
  [[nodiscard]] double surprise(double log_factor) const;

  std::size_t classes_;
  std::vector<Case> cases_;
  // A row for each case, and room for the kernels: evidence at first, probabilities once
  // calibrated.
  simd::Buffer rows_;
  float factor_ = 1;
};

}  // namespace discern
