#include "core/methods/prototypes/prototypes.hpp"

#include "core/numeric/plane_bank.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// Rows widened with zeros, as the kernels want them.
Matrix padded(const Matrix& rows) {
  Matrix wide = Matrix::Zero(rows.rows(), static_cast<Index>(simd::round_up(rows.cols())));
  wide.leftCols(rows.cols()) = rows;
  return wide;
}

// The planes that give the scores, as the kernels want them.
simd::Buffer score_blocks(const Prototypes& prototypes) {
  const Matrix weights = 2 * prototypes.temper * prototypes.points;
  const Row biases = prototypes.offsets.row(0) -
                     prototypes.temper * prototypes.points.rowwise().squaredNorm().transpose();
  simd::Buffer blocks(simd::round_up(weights.rows()) * (weights.cols() + 1));
  for (Index p = 0; p < weights.rows(); ++p) {
    pack_plane(blocks.data(), weights.rows(), p, std::span(weights.row(p).data(), weights.cols()),
               biases[p]);
  }
  return blocks;
}

}  // namespace

Matrix Prototypes::mapped(const MatrixRef& u) const {
  return mixing.size() == 0 ? Matrix(u) : times_transposed(u, mixing);
}

Matrix Prototypes::scores(const MatrixRef& mapped_rows) const {
  const simd::Buffer blocks = score_blocks(*this);
  const auto count = static_cast<std::size_t>(points.rows());
  const auto width = static_cast<std::size_t>(points.cols());
  Matrix all(mapped_rows.rows(), simd::room_for(count));
  // As many planes at a time as stay in the first cache.
  const std::size_t run =
      (4096 / (width + 1) / simd::planes_per_block + 1) * simd::planes_per_block;
  for (std::size_t first = 0; first < count; first += run) {
    const simd::PlaneBlocks some{&blocks[first * (width + 1)], std::min(run, count - first), width};
    for (Index i = 0; i < all.rows(); ++i)
      simd::kernels().plane_blocks(some, mapped_rows.row(i).data(),
                                   &all(i, static_cast<Index>(first)));
  }
  all.rightCols(all.cols() - points.rows()).setConstant(simd::absent);
  return all;
}

double prototype_loss(const Prototypes& prototypes, const Matrix& u,
                      std::span<const std::int32_t> classes, Prototypes& gradient) {
  const Index count = prototypes.points.rows();
  const Index width = prototypes.points.cols();
  const Matrix v = padded(prototypes.mapped(u));
  const Matrix z = padded(prototypes.points);
  const Matrix scores = prototypes.scores(v.leftCols(width));

  gradient.offsets = Matrix::Zero(1, count);
  Matrix pulls = Matrix::Zero(count, z.cols());
  Matrix pushes = Matrix::Zero(v.rows(), v.cols());
  std::vector<std::uint32_t> indices(2 * simd::room_for(count));
  simd::Buffer shares(indices.size());
  const simd::PrototypeFit fit{z.data(),
                               static_cast<std::size_t>(count),
                               static_cast<std::size_t>(z.cols()),
                               gradient.offsets.data(),
                               pulls.data(),
                               indices.data(),
                               shares.data()};
  double loss = 0;
  for (Index i = 0; i < u.rows(); ++i) {
    loss += simd::kernels().prototype_loss(
        {scores.row(i).data(), prototypes.starts[classes[i]], prototypes.starts[classes[i] + 1],
         v.row(i).data(), pushes.row(i).data()},
        fit);
  }

  const auto rows = static_cast<float>(u.rows());
  const float factor = 2 * prototypes.temper / rows;
  gradient.points =
      factor * (pulls.leftCols(width) - gradient.offsets.row(0).asDiagonal() * prototypes.points);
  gradient.offsets /= rows;
  gradient.mixing = Matrix::Zero(prototypes.mixing.rows(), prototypes.mixing.cols());
  if (prototypes.mixing.size() > 0)
    add_transposed_times(factor * pushes.leftCols(width), u, gradient.mixing);
  return loss / rows;
}

}  // namespace discern
