#pragma once

#include "core/methods/regress/covariance.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// For each output, a weighted sum of the covariances with some centres.
struct SmoothFit {
  Covariance covariance;
  Matrix centres;  // mapped by the covariance
  Matrix weights;  // a row for each output
};

// Regularised least squares on standardised rows. y may have no columns.
SmoothFit fit_smooth(const Matrix& x, const Matrix& y, std::span<const ExampleId> takes,
                     unsigned seed, Effort effort, const Stop& stop);

// The rough cost of that, in nanoseconds.
double smooth_fit_work(Index rows, Index inputs, Index outputs, Effort effort);

}  // namespace discern
