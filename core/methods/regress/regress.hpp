#pragma once

#include "core/base/stop.hpp"
#include "core/methods/regress/regression_model.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// There must be at least one example, with inputs and outputs. The same examples and seed give the
// same model.
RegressionModelPtr fit_regression(const Dataset& examples, unsigned seed, Effort effort,
                                  const Stop& stop);

// The rough cost of that, in nanoseconds.
double regression_work(const Dataset& examples, Effort effort);

}  // namespace discern
