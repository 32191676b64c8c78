#include "core/numeric/potentials.hpp"

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

Matrix potentials(const MatrixRef& u, const Matrix& centres) {
  const Row lengths = centres.rowwise().squaredNorm().transpose();
  Matrix values = times_transposed(2 * u, centres);
  simd::Buffer room(simd::room_for(centres.rows()));
  Eigen::Map<Row> row(room.data(), centres.rows());
  for (Index i = 0; i < u.rows(); ++i) {
    row = values.row(i) - lengths;
    simd::kernels().fade(room.data(), centres.rows(), -u.row(i).squaredNorm());
    values.row(i) = row;
  }
  return values;
}

}  // namespace discern
