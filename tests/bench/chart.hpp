#pragma once

#include <string>
#include <vector>

#include "tests/bench/measurement.hpp"

namespace discern::testing {

// An SVG of accuracy against time per decision. Names that start with "discern" are set apart.
std::string chart_of(const std::string& title, const std::vector<Measurement>& points);

}  // namespace discern::testing
