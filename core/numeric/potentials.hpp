#pragma once

#include "core/numeric/algebra.hpp"

namespace discern {

// exp(-|u - z|²) for each row u and centre z.
Matrix potentials(const MatrixRef& u, const Matrix& centres);

}  // namespace discern
