#include "core/methods/sound/hits/hit_inputs.hpp"

#include "core/numeric/algebra.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

HitInputs::HitInputs(double lesson_rate) {
  for (std::size_t cell = 0; cell < audible_.size(); ++cell)
    audible_[cell] = HitAnalyser::top_hz_of(cell) <= lesson_rate / 2 ? 1 : 0;
}

void HitInputs::fill(const float* features, float* inputs) const noexcept {
  using Cells = Eigen::Array<float, HitAnalyser::cells, 1>;
  const Eigen::Map<const Cells> audible(audible_.data());
  const Cells heard = audible * Eigen::Map<const Cells>(features);
  const Cells ringing = audible * Eigen::Map<const Cells>(features + HitAnalyser::cells);
  const Cells fresh = (heard - 1.F * ringing).max(0);
  Eigen::Map<Cells> a(inputs);
  Eigen::Map<Cells> b(inputs + HitAnalyser::cells);
  const float root = (fresh + 0.001F * heard).sqrt().mean();
  const float unit = 1 / (root * root + 1e-30F);
  a = heard * unit + 1e-3F;
  b = fresh * unit + 1e-2F;
  simd::kernels().logarithm(inputs, count);
}

}  // namespace discern
