#include "core/model/ensemble_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

std::size_t EnsembleModel::function_count() const {
  std::size_t count = 0;
  for (const Fit& member : members_) count += member.model->function_count();
  return count;
}

std::size_t EnsembleModel::scratch_size() const {
  std::size_t most = 0;
  for (const Fit& member : members_) most = std::max(most, member.model->scratch_size());
  return simd::room_for(classes_) + most;
}

Verdict EnsembleModel::decide(const Query& query) const noexcept {
  const simd::Kernels& kernels = simd::kernels();
  const std::size_t padded = simd::round_up(classes_);
  const Query inner{query.x, query.scratch, query.scratch + simd::room_for(classes_), 1, false};
  std::fill_n(query.evidence, padded, 0.0F);
  std::size_t cost = 0;
  bool any_decided = false;
  for (const Fit& member : members_) {
    const Verdict verdict = member.model->decide(inner);
    cost += verdict.cost;
    any_decided = any_decided || verdict.decided;
    if (!std::isfinite(
            kernels.softmax(inner.evidence, classes_, member.sharpness, inner.evidence))) {
      return overflowed(query, classes_);
    }
    kernels.add_scaled(query.evidence, inner.evidence, 1, padded);
  }
  kernels.logarithm(query.evidence, classes_);
  Verdict verdict = kernels.judge(query, classes_, cost);
  verdict.decided = verdict.decided && any_decided;
  return verdict;
}

}  // namespace discern
