#include "core/model/transform.hpp"

#include <algorithm>

namespace discern {

Transform::Transform(Spec spec) : spec_(std::move(spec)) {
  if (spec_.mixes) {
    bank_ = PlaneBank(spec_.rows);
    return;
  }
  for (std::size_t f = 0; f < outputs(); ++f) {
    factors_.push_back(static_cast<float>(spec_.rows.row(f)[0]));
    offsets_.push_back(static_cast<float>(spec_.rows.row(f)[1]));
  }
}

void Transform::apply(const float* x, float* out) const noexcept {
  if (spec_.mixes) {
    bank_.evaluate(x, out);
    return;
  }
  const std::size_t width = factors_.size();
  std::fill_n(out + simd::round_up(width) - simd::granule, simd::granule, 0.0F);
  for (std::size_t f = 0; f < width; ++f) out[f] = x[f] * factors_[f] + offsets_[f];
}

}  // namespace discern
