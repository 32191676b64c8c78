#pragma once

#include <string>
#include <vector>

#include "core/data/table.hpp"

namespace discern::testing {

// Each row is its inputs and then its outputs.
struct RegressionProblem {
  std::string name;
  Table train;
  Table test;
};

// Friedman's three, and six made from the data in ../shared. No default was chosen on these.
std::vector<RegressionProblem> regression_problems();

}  // namespace discern::testing
