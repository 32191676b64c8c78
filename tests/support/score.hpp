#pragma once

#include "core/data/table.hpp"
#include "tests/support/box.hpp"

namespace discern::testing {

// How a box did on labelled rows sent as lists. No answer is a wrong one, at confidence 0.
struct Score {
  int right = 0;
  double percent = 0;
  // Over ten equal bins of confidence: the mean gap between confidence and accuracy.
  double calibration_error = 0;
};

Score score(Box& box, const Table& rows);

}  // namespace discern::testing
