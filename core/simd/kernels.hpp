#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace discern::simd {

// Stands for "no evidence at all": below any real score, yet safe to subtract and scale.
inline constexpr float absent = -1e30F;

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
};

inline constexpr std::size_t points_per_leaf = 32;
inline constexpr std::size_t boxes_per_node = 16;
// Squared distances within this ratio differ by rounding alone, and count as a tie.
inline constexpr float tie_ratio = 1.00001F;

// A set up to this size can afford to look for a rival. In a larger one, the leaves that the search
// has to visit anyway hold the rivals that are close enough to matter.
inline constexpr std::size_t few_points = 512;

// Points in transposed leaves, under levels of transposed bounding boxes. Node i of a level holds
// the boxes of entries 16 i … 16 i + 15 of the level below; level 0 holds those of the leaves.
struct SearchTree {
  const float* leaves;
  const float* boxes;  // for each node and feature: 16 lower bounds, then 16 upper bounds
  const std::uint32_t* level_starts;
  const std::int32_t* classes;  // for each slot in a leaf
  const std::int32_t* rows;     // for each slot: the point's number, the lower of which wins a tie
  std::size_t levels;
  std::size_t width;
  std::size_t size;
};

struct Neighbour {
  float distance;  // squared
  std::int32_t class_index;
  std::int32_t row;
};

struct Search {
  const float* x;
  std::size_t k;
  Neighbour* nearest;  // room for k; filled nearest first
  std::size_t found;
  Neighbour rival;  // the closest point seen whose class is not the nearest's; class -1 if none
  std::size_t points_seen;
};

using SearchKernel = void (*)(const SearchTree& tree, Search& search);

// Many planes are stored in blocks of this many, transposed: the biases, then each feature's
// weights. The last block is rounded up to the granule.
inline constexpr std::size_t planes_per_block = 64;

struct PlaneBlocks {
  const float* blocks;
  std::size_t count;
  std::size_t width;
};

// One decision's input and memory. Every array has room_for() its length.
struct Query {
  const float* x;   // centred features, followed by zeros
  float* evidence;  // out, for each class: a log-probability, but for a scale and a constant
  float* scratch;
  float sharpness;  // the probabilities are softmax(sharpness * evidence)
  bool strict;      // an undecided query needs no winner
};

struct Verdict {
  std::uint32_t winner;
  bool decided;      // false where the method's textbook rule names no class
  float confidence;  // the winner's probability; 0 or NaN if single precision overflowed
  std::size_t cost;  // the functions evaluated
};

// Each leaves a query's evidence filled in.
struct DecisionKernels {
  // out = every plane's value at x. Reads x exactly.
  void (*plane_blocks)(const PlaneBlocks& planes, const float* x, float* out);
  // The class with the most evidence wins, and a tie is undecided.
  Verdict (*judge)(const Query& query, std::size_t classes, std::size_t cost);
  // The same, where the evidence is yet to come from one plane for each class.
  Verdict (*judge_planes)(const PlaneBlocks& planes, const Query& query);
  // No class may have more evidence than the winner.
  float (*confidence)(const Query& query, std::size_t classes, std::size_t winner);
  // The neighbours found, at least one, each vote by their class's weight over their squared
  // distance.
  Verdict (*count_votes)(const Search& search, const float* class_weights, std::size_t classes,
                         const Query& query);
};

// For fitting planes, rows are stored in panels of this many, transposed: their classes, their
// weights, then each feature. Spare rows weigh 0.
inline constexpr std::size_t rows_per_panel = 64;

enum class Loss { logistic, squared_hinge, squared_error };

// Functions of `width` features each. A single one stands for two classes, and is positive for
// class 0.
struct LinearFit {
  const float* planes;
  std::size_t functions;
  std::size_t width;
  Loss loss;
  float* gradient;  // shaped as the planes are
  float* scratch;   // rows_per_panel for each function
};

// Prototypes, and the sums from which their gradient follows. Their rows are `stride` floats apart,
// a multiple of the granule.
struct PrototypeFit {
  const float* points;
  std::size_t count;
  std::size_t stride;
  float* slopes;           // with g the loss's derivative by a score: each prototype's sum of g,
  float* pulls;            // and of g times the example
  std::uint32_t* indices;  // scratch, as the next is; each has twice the room_for() the count
  float* shares;
};

struct PrototypeExample {
  const float* scores;
  std::uint32_t own_first;  // its class's prototypes
  std::uint32_t own_end;
  const float* point;
  float* push;  // out: the sum of g times the prototype
};

// For training. Each returns a loss, and adds to its gradient.
struct LossKernels {
  float (*panel_loss)(const float* panel, const LinearFit& fit);
  // Minus the logarithm of the own class's share in the softmax of all scores.
  float (*prototype_loss)(const PrototypeExample& example, const PrototypeFit& fit);
};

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
struct Kernels : ArrayKernels, DecisionKernels, LossKernels, ProductKernels {
  SearchKernel search;
  const char* name;
};

// Every set that this processor can run, the fastest first.
std::span<const Kernels> supported_kernels();

// Picked when the library loads.
extern const Kernels fastest_kernels;

inline const Kernels& kernels() { return fastest_kernels; }

}  // namespace discern::simd
