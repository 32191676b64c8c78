#pragma once

#include <array>

#include "core/data/table.hpp"
#include "tests/common/data_sets.hpp"
#include "tests/support/box.hpp"

namespace discern::testing {

// Over ten equal bins of confidence: the mean gap between confidence and accuracy.
class CalibrationError {
 public:
  void add(double confidence, bool is_right);
  [[nodiscard]] double over(std::size_t count) const;

 private:
  std::array<double, 10> overconfidence_{};
};

// How a box did on labelled rows sent as lists. No answer is a wrong one, at confidence 0.
struct Score {
  int right = 0;
  double percent = 0;
  double calibration_error = 0;
};

Score score(Box& box, const Table& rows);

// Reads the training half into the box and waits for the model. Throws if the box reports an error.
void train_on(Box& box, const DataSet& set);

}  // namespace discern::testing
