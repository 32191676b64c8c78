#include "core/learn/prototypes.hpp"

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// A prototype this far below the best has under a thousandth of its weight in the softmax. Nearly
// all do, and leaving them out makes the gradient cost less than the scores.
constexpr float negligible_gap = 7;

// Rows widened with zeros, as the kernels want them.
Matrix padded(const Matrix& rows) {
  Matrix wide = Matrix::Zero(rows.rows(), static_cast<Index>(simd::round_up(rows.cols())));
  wide.leftCols(rows.cols()) = rows;
  return wide;
}

// The softmax of a run of scores, over those that matter.
struct SparseSoftmax {
  std::vector<std::uint32_t> indices;
  simd::Buffer shares;
  std::size_t count = 0;

  explicit SparseSoftmax(std::size_t most) : indices(most), shares(simd::room_for(most)) {}

  // Returns the logarithm of the sum.
  float take(const float* scores, std::uint32_t first, std::uint32_t end) {
    const simd::Kernels& kernels = simd::kernels();
    const std::array<std::uint32_t, 2> run{first, end};
    float largest = 0;
    kernels.group_max(scores, run.data(), 1, &largest);
    count = kernels.above(scores + first, end - first, largest - negligible_gap, indices.data());
    for (std::size_t i = 0; i < count; ++i) shares[i] = scores[indices[i] += first];
    return kernels.softmax(shares.data(), count, 1, shares.data());
  }
};

}  // namespace

Matrix Prototypes::mapped(const MatrixRef& u) const {
  return mixing.size() == 0 ? Matrix(u) : times_transposed(u, mixing);
}

Matrix Prototypes::scores(const MatrixRef& mapped_rows) const {
  const Row biases = offsets.row(0) - temper * points.rowwise().squaredNorm().transpose();
  Matrix all(mapped_rows.rows() + static_cast<Index>(simd::granule) / points.rows() + 1,
             points.rows());
  for (Index i = 0; i < all.rows(); ++i) all.row(i) = biases;
  add_times_transposed(2 * temper * mapped_rows, points, all);
  return all;
}

double prototype_loss(const Prototypes& prototypes, const Matrix& u,
                      std::span<const std::int32_t> classes, Prototypes& gradient) {
  const simd::Kernels& kernels = simd::kernels();
  const Index count = prototypes.points.rows();
  const Index width = prototypes.points.cols();
  const Matrix v = padded(prototypes.mapped(u));
  const Matrix z = padded(prototypes.points);
  const Matrix scores = prototypes.scores(v.leftCols(width));

  // With g the loss's derivative by a score: the sums of g, of g v, and of g z.
  gradient.offsets = Matrix::Zero(1, count);
  Matrix pulls = Matrix::Zero(count, z.cols());
  Matrix pushes = Matrix::Zero(v.rows(), v.cols());
  const bool learns_mixing = prototypes.mixing.size() > 0;
  SparseSoftmax all(count);
  SparseSoftmax own(count);
  double loss = 0;
  for (Index i = 0; i < u.rows(); ++i) {
    const std::uint32_t first = prototypes.starts[classes[i]];
    const std::uint32_t end = prototypes.starts[classes[i] + 1];
    const float log_all = all.take(scores.row(i).data(), 0, static_cast<std::uint32_t>(count));
    // Most rows soon have no rival near, and nothing to teach.
    if (all.count == 0 || (all.indices[0] >= first && all.indices[all.count - 1] < end)) continue;
    loss += log_all - own.take(scores.row(i).data(), first, end);
    for (const SparseSoftmax* part : {&all, &own}) {
      for (std::size_t j = 0; j < part->count; ++j) {
        const Index p = part->indices[j];
        const float g = part == &all ? part->shares[j] : -part->shares[j];
        gradient.offsets(0, p) += g;
        kernels.add_scaled(pulls.row(p).data(), v.row(i).data(), g, v.cols());
        if (learns_mixing) kernels.add_scaled(pushes.row(i).data(), z.row(p).data(), g, z.cols());
      }
    }
  }

  const auto rows = static_cast<float>(u.rows());
  const float factor = 2 * prototypes.temper / rows;
  gradient.points =
      factor * (pulls.leftCols(width) - gradient.offsets.row(0).asDiagonal() * prototypes.points);
  gradient.offsets /= rows;
  gradient.mixing = Matrix::Zero(prototypes.mixing.rows(), prototypes.mixing.cols());
  if (learns_mixing) add_transposed_times(factor * pushes.leftCols(width), u, gradient.mixing);
  return loss / rows;
}

}  // namespace discern
