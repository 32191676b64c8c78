// The structure matrix: on which side of each plane each set of examples lies.
#pragma once

#include "core/methods/pairwise/pairs.hpp"
#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {

// One cluster of a class, or as much of it as has reached some node of a tree.
struct ExampleSet {
  std::uint32_t index;  // its column in the whole structure matrix
  std::int32_t class_index;
  Rows rows;
};

using ExampleSets = std::vector<ExampleSet>;

// 1 or -1 for the side that a set lies on, 0 if it is cut.
using Sides = Eigen::Matrix<std::int8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// A row for each plane and a column for each set, judged on at most `sample` rows of each. Classes
// overlap, so a set is cut only if more than a small share of it lies on each side.
Sides structure_matrix(const Matrix& planes, const Matrix& x, const ExampleSets& sets,
                       std::size_t sample, const Stop& stop);

// The pairs of sets, by position, that belong to different classes.
std::vector<Pair> rival_pairs(const ExampleSets& sets);

// How many such pairs a row of the matrix puts on opposite sides. Sets are in order of class.
std::size_t pairs_separated(std::span<const std::int8_t> sides, const ExampleSets& sets);

// The fewest rows that separate all of the pairs.
Rows fewest_planes(const Sides& sides, std::span<const Pair> pairs, const Stop& stop);

}  // namespace discern
