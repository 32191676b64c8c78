// Prototypes with a shared metric, and the loss that trains them.
//
// An input u scores -β |A u - z|² + δ for a prototype z. But for a term that all share, that is the
// plane 2β z·A u - β z·z + δ; and since δ frees the bias from the weights, every plane can be
// written so. The offsets are therefore all that .piecewise has more than .proto.
#pragma once

#include "core/methods/model.hpp"
#include "core/numeric/algebra.hpp"

namespace discern {

struct Prototypes {
  Matrix mixing;   // A; none stands for the identity
  Matrix points;   // z, class by class
  Matrix offsets;  // δ, one row
  Starts starts;
  float temper = 1;  // β

  // Each row of u, times Aᵀ.
  [[nodiscard]] Matrix mapped(const MatrixRef& u) const;
  // Each mapped row's score for each prototype, less the shared term. Spare columns, which score
  // `absent`, give the kernels their room.
  [[nodiscard]] Matrix scores(const MatrixRef& mapped_rows) const;
};

// The mean over the rows of minus the logarithm of the own class's share in the softmax of all
// scores. Fills the three matrices of `gradient`.
double prototype_loss(const Prototypes& prototypes, const Matrix& u,
                      std::span<const std::int32_t> classes, Prototypes& gradient);

}  // namespace discern
