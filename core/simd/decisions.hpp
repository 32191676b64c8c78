// Kernels that lead from an input to a decision.
#pragma once

#include "core/simd/search.hpp"

namespace discern::simd {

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

struct Decision {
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
  Decision (*judge)(const Query& query, std::size_t classes, std::size_t cost);
  // The same, where the evidence is yet to come from one plane for each class.
  Decision (*judge_planes)(const PlaneBlocks& planes, const Query& query);
  // No class may have more evidence than the winner.
  float (*confidence)(const Query& query, std::size_t classes, std::size_t winner);
  // The neighbours found, at least one, each vote by their class's weight over their squared
  // distance.
  Decision (*count_votes)(const Search& search, const float* class_weights, std::size_t classes,
                          const Query& query);
};

}  // namespace discern::simd
