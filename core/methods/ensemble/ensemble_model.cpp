#include "core/methods/ensemble/ensemble_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

std::size_t EnsembleModel::function_count() const {
  std::size_t count = 0;
  for (const CalibratedModel& member : members_) count += member.model->function_count();
  return count;
}

std::size_t EnsembleModel::scratch_size() const {
  std::size_t most = 0;
  for (const CalibratedModel& member : members_)
    most = std::max(most, member.model->scratch_size());
  return simd::room_for(classes_) + most;
}

Decision EnsembleModel::decide(const Query& query) const noexcept {
  const simd::Kernels& kernels = simd::kernels();
  const std::size_t padded = simd::round_up(classes_);
  const Query inner{query.x, query.scratch, query.scratch + simd::room_for(classes_), 1, false};
  std::fill_n(query.evidence, padded, 0.0F);
  std::size_t cost = 0;
  bool any_decided = false;
  for (const CalibratedModel& member : members_) {
    const Decision decision = member.model->decide(inner);
    cost += decision.cost;
    any_decided = any_decided || decision.decided;
    if (!std::isfinite(
            kernels.softmax(inner.evidence, classes_, member.sharpness, inner.evidence))) {
      return overflowed(query, classes_);
    }
    kernels.add_scaled(query.evidence, inner.evidence, 1, padded);
  }
  kernels.logarithm(query.evidence, classes_);
  Decision decision = kernels.judge(query, classes_, cost);
  decision.decided = decision.decided && any_decided;
  return decision;
}

}  // namespace discern
