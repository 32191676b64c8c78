// Data as a rehearsal leaves it.
#pragma once

#include <functional>

#include "core/data/table.hpp"

namespace discern::testing {

// Of each feature.
std::vector<double> deviations_of(const Table& table);

// Each row, after `change(row number, features)`.
Table changed(const Table& table,
              const std::function<void(std::size_t, std::vector<Real>&)>& change);

// One value of this row is 1e9.
Table with_glitch(const Table& table, std::size_t row);
// A further feature reads `level`, with noise of 1e-4.
Table with_idle_feature(const Table& table, Real level);
// The whole table, twice.
Table doubled(const Table& table);
// Each row is moved in a direction of its own, by so many deviations of the examples' features.
Table moved_out(const Table& table, const Table& examples, double deviations);
// For each class, one take of 100 frames that drift away from one of its examples.
Table drifting_takes(const Table& examples, unsigned seed);

}  // namespace discern::testing
