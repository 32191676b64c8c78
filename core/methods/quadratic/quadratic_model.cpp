#include "core/methods/quadratic/quadratic_model.hpp"

namespace discern {

// At the squared distance q, the logarithm of the density falls by (d + ν) / 2 · log(1 + q / ν).
Decision QuadraticModel::decide(const Query& query) const noexcept {
  constexpr float degrees_of_freedom = 10;  // ν: heavy tails keep a far input from being certain
  const simd::Kernels& kernels = simd::kernels();
  const std::size_t features = width();
  const std::size_t clusters = spec_.peaks.size();
  float* offsets = query.scratch;
  float* scores = offsets + simd::room_for(planes_.size());
  planes_.evaluate(query.x, offsets);
  for (std::size_t k = 0; k < clusters; ++k) {
    const float* own = offsets + k * features;
    scores[k] = 1 + kernels.dot(own, own, features) / degrees_of_freedom;
    if (!std::isfinite(scores[k])) return overflowed(query, class_count());
  }
  kernels.logarithm(scores, clusters);
  const float power = (static_cast<float>(features) + degrees_of_freedom) / 2;
  for (std::size_t k = 0; k < clusters; ++k) scores[k] = spec_.peaks[k] - power * scores[k];
  kernels.group_max(scores, spec_.starts.data(), class_count(), query.evidence);
  return kernels.judge(query, class_count(), function_count());
}

}  // namespace discern
