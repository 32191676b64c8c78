// Planes laid out for the kernels. Each is made from rows of w… b.
#pragma once

#include "core/base/grid.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

// For evaluating planes one at a time.
class PlaneRows {
 public:
  PlaneRows() = default;
  explicit PlaneRows(const Grid<double>& planes);

  // x is followed by zeros up to the granule.
  [[nodiscard]] float evaluate(std::size_t index, const float* x) const noexcept {
    return simd::kernels().dot(weights_.data() + index * stride_, x, stride_) + biases_[index];
  }

  [[nodiscard]] const float* weights() const { return weights_.data(); }
  [[nodiscard]] std::size_t stride() const { return stride_; }

 private:
  std::size_t stride_ = 0;
  simd::Buffer weights_;
  std::vector<float> biases_;
};

// For evaluating all planes at once.
class PlaneBank {
 public:
  PlaneBank() = default;
  explicit PlaneBank(const Grid<double>& planes);

  [[nodiscard]] std::size_t size() const { return count_; }
  // x is followed by zeros up to the granule, and so is out after the call.
  void evaluate(const float* x, float* out) const noexcept {
    if (blocks_.empty()) return evaluate_rows(x, out);
    simd::kernels().plane_blocks({blocks_.data(), count_, width_}, x, out);
  }
  // Where each plane is a class, and its value the evidence.
  [[nodiscard]] simd::Decision judge(const simd::Query& query) const noexcept {
    if (!blocks_.empty())
      return simd::kernels().judge_planes({blocks_.data(), count_, width_}, query);
    evaluate_rows(query.x, query.evidence);
    return simd::kernels().judge(query, count_, count_);
  }

 private:
  void evaluate_rows(const float* x, float* out) const noexcept;

  std::size_t count_ = 0;
  std::size_t width_ = 0;
  simd::Buffer blocks_;
  PlaneRows rows_;  // in place of the blocks where these would be mostly padding
};

// Writes one plane into the blocks that simd::Kernels::plane_blocks reads.
template <class T>
void pack_plane(float* blocks, std::size_t count, std::size_t index, std::span<const T> weights,
                T bias) {
  const std::size_t first = index / simd::planes_per_block * simd::planes_per_block;
  const std::size_t stride = std::min(simd::planes_per_block, simd::round_up(count - first));
  float* column = blocks + first * (weights.size() + 1) + (index - first);
  *column = static_cast<float>(bias);
  for (const T weight : weights) *(column += stride) = static_cast<float>(weight);
}

}  // namespace discern
