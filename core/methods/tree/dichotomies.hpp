#pragma once

#include <map>

#include "core/methods/linear/linear_solver.hpp"
#include "core/methods/tree/structure.hpp"

namespace discern {

// A plane for a node of the tree, and where it sends the node's sets.
struct Dichotomy {
  Row plane;
  std::vector<std::int8_t> sides;  // it separates at least one pair of rival sets
  // The same for nodes that use the same plane; none if the plane is this node's alone.
  std::optional<std::size_t> name;
};

// Picks each node's plane, by the `criterion`, `minimize` and `refit` of some settings.
class Dichotomies {
 public:
  // The last column of x is all ones.
  Dichotomies(const Matrix& x, std::span<const float> weights, const ExampleSets& sets,
              const LinearSolver& solver, const Settings& settings, const Stop& stop);

  // The sets must have rows, and be of more than one class.
  [[nodiscard]] Dichotomy choose(const ExampleSets& sets);

 private:
  [[nodiscard]] Dichotomy choose_from_cover(const ExampleSets& sets) const;
  [[nodiscard]] Matrix planes_between(const ExampleSets& sets, std::span<const Pair> pairs);
  [[nodiscard]] std::vector<Pair> closest_pairs(const ExampleSets& sets, std::size_t most) const;
  [[nodiscard]] Matrix means_of(const ExampleSets& sets) const;
  void refit(Dichotomy& dichotomy, const ExampleSets& sets) const;

  const Matrix& x_;
  std::span<const float> weights_;
  const ExampleSets& all_sets_;
  const LinearSolver& solver_;
  Criterion criterion_;
  bool minimize_;
  bool refit_;
  const Stop& stop_;
  std::map<std::size_t, Row> fitted_;  // by name
  Matrix cover_;
  Sides cover_sides_;
};

}  // namespace discern
