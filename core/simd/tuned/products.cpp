// Each build gets an Eigen of its own name. Otherwise the linker would merge their templates, and
// a processor could meet instructions that it does not have.
#define DISCERN_JOIN(a, b) a##b
#define DISCERN_EIGEN_FOR(isa) DISCERN_JOIN(eigen_, isa)
#define Eigen DISCERN_EIGEN_FOR(DISCERN_ISA)

#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 reports its own AVX-512 intrinsics.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <Eigen/Core>

#include "core/simd/kernels.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

using Dense = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const Dense, 0, Eigen::OuterStride<>> mapped(const MatrixView& view) {
  return {view.data, view.rows, view.columns, Eigen::OuterStride<>(view.stride)};
}

void add_a_bt(const MatrixView& a, const MatrixView& b, float* sum) {
  Eigen::Map<Dense>(sum, a.rows, b.rows).noalias() += mapped(a) * mapped(b).transpose();
}

void add_at_b(const MatrixView& a, const MatrixView& b, float* sum) {
  Eigen::Map<Dense>(sum, a.columns, b.columns).noalias() += mapped(a).transpose() * mapped(b);
}

void add_lower_at_a(const MatrixView& a, float* sum) {
  Eigen::Map<Dense>(sum, a.columns, a.columns)
      .selfadjointView<Eigen::Lower>()
      .rankUpdate(mapped(a).transpose());
}

}  // namespace

extern const ProductKernels product_kernels{add_a_bt, add_at_b, add_lower_at_a};

}  // namespace discern::simd::DISCERN_ISA
