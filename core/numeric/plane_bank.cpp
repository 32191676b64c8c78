#include "core/numeric/plane_bank.hpp"

#include <algorithm>

namespace discern {

PlaneRows::PlaneRows(const Grid<double>& planes)
    : stride_(simd::round_up(planes.columns - 1)), weights_(planes.rows() * stride_) {
  for (std::size_t i = 0; i < planes.rows(); ++i) {
    const std::span<const double> plane = planes.row(i);
    std::transform(plane.begin(), plane.end() - 1, weights_.data() + i * stride_,
                   [](double weight) { return static_cast<float>(weight); });
    biases_.push_back(static_cast<float>(plane.back()));
  }
}

PlaneBank::PlaneBank(const Grid<double>& planes)
    : count_(planes.rows()), width_(planes.columns - 1) {
  // A dot product has about the overhead of 200 multiply-adds, and gathering the results of 1000.
  if (count_ * (width_ + 200) + 1000 <= simd::round_up(count_) * width_) {
    rows_ = PlaneRows(planes);
    return;
  }
  blocks_.resize(simd::round_up(count_) * planes.columns);
  for (std::size_t i = 0; i < count_; ++i) {
    pack_plane(blocks_.data(), count_, i, planes.row(i).first(width_), planes.row(i).back());
  }
}

void PlaneBank::evaluate_rows(const float* x, float* out) const noexcept {
  for (std::size_t i = 0; i < count_; ++i) out[i] = rows_.evaluate(i, x);
  std::fill(out + count_, out + simd::round_up(count_), 0.0F);
}

}  // namespace discern
