// Kernels for short arrays, and for walking a tree of planes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace discern::simd {

// Stands for "no evidence at all": below any real score, yet safe to subtract and scale.
inline constexpr float absent = -1e36F;

struct Best {
  std::uint32_t index;  // the first of the largest values
  bool unique;
};

// A node of a tree of planes. A child past the last node is a leaf.
struct Fork {
  float threshold;  // minus the bias
  std::uint32_t positive;
  std::uint32_t negative;
};

struct PlaneTree {
  const float* weights;  // `stride` for each node, a multiple of the granule
  std::size_t stride;
  const Fork* forks;
  std::size_t nodes;
};

struct Walk {
  std::size_t end = 0;
  std::size_t steps = 0;
  float closest = 0;  // the least absolute value on the way
};

// The products of a few neighbouring columns of one matrix with more of another.
struct ProductTile {
  static constexpr std::size_t rows = 4;
  static constexpr std::size_t columns = 16;

  alignas(64) float values[rows][columns];
};

// Loops over short arrays. Each array has room_for() its length, unless it says otherwise.
struct ArrayKernels {
  // Reads exactly `count` values of each.
  float (*dot)(const float* a, const float* b, std::size_t count);
  // Goes from node `result.end` to a leaf.
  void (*walk)(const PlaneTree& tree, const float* x, Walk& result);
  // out = factor * values, or sum += that, for a count that is a multiple of the granule.
  void (*set_scaled)(float* out, const float* values, float factor, std::size_t count);
  void (*add_scaled)(float* sum, const float* values, float factor, std::size_t count);
  Best (*best)(const float* values, std::size_t count);
  // out[g] = the largest, or the sum, of values[starts[g]] … values[starts[g + 1] - 1].
  void (*group_max)(const float* values, const std::uint32_t* starts, std::size_t groups,
                    float* out);
  void (*group_sum)(const float* values, const std::uint32_t* starts, std::size_t groups,
                    float* out);
  // out = softmax(sharpness * values). Returns the logarithm of the sum of the exponentials.
  float (*softmax)(const float* values, std::size_t count, float sharpness, float* out);
  // values = exp(min(values + shift, 0)).
  void (*fade)(float* values, std::size_t count, float shift);
  // values = log(values), where 0 counts as a very small number.
  void (*logarithm)(float* values, std::size_t count);
  // tile[i][j] = the sum of a[k * stride + i] * b[k * stride + j], for k below `count`. Reads
  // exactly those.
  void (*product_tile)(const float* a, const float* b, std::size_t stride, std::size_t count,
                       ProductTile& tile);
};

}  // namespace discern::simd
