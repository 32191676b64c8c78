#pragma once

#include <string>

#include "tests/common/data_sets.hpp"

namespace discern::testing {

// Of single decisions, in nanoseconds.
struct Spread {
  double median = 0;
  double rare = 0;  // the 99.9th percentile
};

// What any classifier, ours or not, did on a data set.
struct Measurement {
  std::string name;
  double percent = 0;
  double training_seconds = 0;  // wall time, since ours train on other threads
  double decision_ns = 0;       // the mean
  Spread warm = {};
  Spread cold = {};
};

struct BoxMeasurement : Measurement {
  double calibration_error = 0;
  double planes = 0;  // `status planes`
  double cost = 0;    // `status cost`
};

// Trains and tests an object through Pd, with -balance 0: the peers learn class sizes too.
BoxMeasurement measure_box(const std::string& typed, const DataSet& set);
BoxMeasurement measure_box(const std::string& typed, const Table& train, const Table& test);

// Up to `each` rows of each class, drawn at random and left in their order.
Table few_of(const Table& all, std::size_t each, unsigned seed);

}  // namespace discern::testing
