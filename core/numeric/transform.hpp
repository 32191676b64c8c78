#pragma once

#include "core/numeric/plane_bank.hpp"
#include "core/simd/four.hpp"

namespace discern {

// Takes centred features into the space where a model measures distances.
class Transform {
 public:
  // With `mixes`, a plane, w… b, for each output; otherwise a factor and an offset for each
  // feature.
  struct Spec {
    Grid<double> rows;
    bool mixes = false;
  };

  explicit Transform(Spec spec);

  [[nodiscard]] const Spec& spec() const { return spec_; }
  [[nodiscard]] std::size_t inputs() const {
    return spec_.mixes ? spec_.rows.columns - 1 : outputs();
  }
  [[nodiscard]] std::size_t outputs() const { return spec_.rows.rows(); }
  // x is followed by zeros up to the granule, and so is out after the call.
  void apply(const float* x, float* out) const noexcept {
    if (spec_.mixes) return bank_.evaluate(x, out);
    const std::size_t padded = factors_.size();
    for (std::size_t f = 0; f < padded; f += 4) {
      simd::store_four(
          simd::load_four(x + f) * simd::load_four(&factors_[f]) + simd::load_four(&offsets_[f]),
          out + f);
    }
  }

 private:
  Spec spec_;
  PlaneBank bank_;
  std::vector<float> factors_;
  std::vector<float> offsets_;
};

}  // namespace discern
