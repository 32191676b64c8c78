#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace discern::simd {

// Stands for "no evidence at all": below any real score, yet safe to subtract and scale.
inline constexpr float absent = -1e30F;

// Many planes are stored in blocks of this many, transposed: the biases, then each feature's
// weights.
inline constexpr std::size_t planes_per_block = 64;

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

// Loops over short arrays. Each array has room_for() its length, unless it says otherwise.
struct ArrayKernels {
  // out = every plane's value at x. The last block is rounded up to the granule. Reads x exactly.
  void (*plane_blocks)(const float* blocks, std::size_t count, std::size_t width, const float* x,
                       float* out);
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
  // The sum of exp(sharpness * (value - largest)): one over the largest share of the softmax.
  float (*odds_sum)(const float* values, std::size_t count, float largest, float sharpness);
  // out = softmax(sharpness * values). Returns the logarithm of the sum of the exponentials.
  float (*softmax)(const float* values, std::size_t count, float sharpness, float* out);
  // values = exp(min(values + shift, 0)).
  void (*fade)(float* values, std::size_t count, float shift);
  // values = log(values), where 0 counts as a very small number.
  void (*logarithm)(float* values, std::size_t count);
  // Lists the indices of the values above `threshold`, and returns how many there are.
  std::size_t (*above)(const float* values, std::size_t count, float threshold,
                       std::uint32_t* indices);
};

inline constexpr std::size_t points_per_leaf = 32;
inline constexpr std::size_t boxes_per_node = 16;
// Squared distances within this ratio differ by rounding alone, and count as a tie.
inline constexpr float tie_ratio = 1.00001F;

// Points in transposed leaves, under levels of transposed bounding boxes. Node i of a level holds
// the boxes of entries 16 i … 16 i + 15 of the level below; level 0 holds those of the leaves.
struct SearchTree {
  const float* leaves;
  const float* boxes;  // for each node and feature: 16 lower bounds, then 16 upper bounds
  const std::uint32_t* level_starts;
  const std::int32_t* classes;  // for each slot in a leaf
  const std::uint32_t* rows;    // for each slot: the point's number, the lower of which wins a tie
  std::size_t levels;
  std::size_t width;
  float rival_reach;  // how many times the k-th squared distance to go on looking for a rival
};

struct Neighbour {
  float distance;  // squared
  std::int32_t class_index;
  std::uint32_t row;
};

struct Search {
  const float* x;
  std::size_t k;
  Neighbour* nearest;  // room for k; filled nearest first
  std::size_t found;
  Neighbour rival;  // the closest point seen whose class is not the nearest's; class -1 if none
  std::uint32_t leaves_visited;
};

using SearchKernel = void (*)(const SearchTree& tree, Search& search);

// A row-major matrix whose rows are `stride` floats apart.
struct MatrixView {
  const float* data;
  std::ptrdiff_t rows;
  std::ptrdiff_t columns;
  std::ptrdiff_t stride;
};

// Eigen's products, for training. Each adds to a dense row-major `sum`.
struct ProductKernels {
  void (*add_a_bt)(const MatrixView& a, const MatrixView& b, float* sum);
  void (*add_at_b)(const MatrixView& a, const MatrixView& b, float* sum);
  void (*add_lower_at_a)(const MatrixView& a, float* sum);
};

// The hot loops, as compiled for one instruction set.
struct Kernels : ArrayKernels, ProductKernels {
  SearchKernel search;
  const char* name;
};

// Every set that this processor can run, the fastest first.
std::span<const Kernels> supported_kernels();

// Picked when the library loads.
extern const Kernels fastest_kernels;

inline const Kernels& kernels() { return fastest_kernels; }

}  // namespace discern::simd
