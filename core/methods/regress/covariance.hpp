// The outputs as Gaussian processes that share one covariance.
#pragma once

#include "core/numeric/algebra.hpp"

namespace discern {

// k(u, v) = exp(-|u - v|²) + slope u·v + 1, where u is x times `factors`.
struct Covariance {
  Row factors;
  float slope = 1;
  float noise = 0;  // the variance that each observation adds on its own

  [[nodiscard]] Matrix mapped(const MatrixRef& x) const {
    return x.array().rowwise() * factors.array();
  }
  // Between each row of u and each of `centres`.
  [[nodiscard]] Matrix between(const MatrixRef& u, const Matrix& centres) const;
  // Among the rows of u, without noise, but with a diagonal that single precision can factor.
  [[nodiscard]] Matrix among(const Matrix& u) const;
};

// What is expected of standardised inputs before any target is seen.
Covariance prior_covariance(const Matrix& x);

// The most probable one, by the marginal likelihood of y. No column of y may be all zeros.
Covariance likeliest_covariance(const Matrix& x, const Matrix& y, const Stop& stop);

}  // namespace discern
