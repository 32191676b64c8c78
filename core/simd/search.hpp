// The kernel that finds nearest neighbours.
#pragma once

#include <cstddef>
#include <cstdint>

namespace discern::simd {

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

// A search for the k nearest points alone, whatever their classes. Only equal distances tie.
struct Ranking {
  const float* x;
  std::size_t k;       // at least 1
  Neighbour* nearest;  // room for k; filled nearest first
  std::size_t found;
  // Unless it is null, a point counts only if this says so of its row.
  bool (*accepts)(void* context, std::int32_t row);
  void* context;
};

using RankingKernel = void (*)(const SearchTree& tree, Ranking& ranking);
using SearchKernel = void (*)(const SearchTree& tree, Search& search);

}  // namespace discern::simd
