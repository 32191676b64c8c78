#include "core/numeric/transform.hpp"

namespace discern {

Transform::Transform(Spec spec) : spec_(std::move(spec)) {
  if (spec_.mixes) {
    bank_ = PlaneBank(spec_.rows);
    return;
  }
  factors_.resize(simd::round_up(outputs()));
  offsets_.resize(factors_.size());
  for (std::size_t f = 0; f < outputs(); ++f) {
    factors_[f] = static_cast<float>(spec_.rows.row(f)[0]);
    offsets_[f] = static_cast<float>(spec_.rows.row(f)[1]);
  }
}

}  // namespace discern
