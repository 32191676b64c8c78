#pragma once

#include <array>

namespace discern::testing {

// Every object that speaks the classifiers' protocol. The generic tests and benchmarks cover these.
inline constexpr std::array classifiers{
    "discern",      "discern.mindist", "discern.linear",    "discern.signs", "discern.pairwise",
    "discern.tree", "discern.proto",   "discern.piecewise", "discern.knn",   "discern.potential"};

}  // namespace discern::testing
