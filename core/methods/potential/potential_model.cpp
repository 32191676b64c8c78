#include "core/methods/potential/potential_model.hpp"

#include <array>

namespace discern {

PotentialModel::PotentialModel(Spec spec)
    : spec_(std::move(spec)),
      transform_(spec_.space),
      outputs_(transform_.outputs()),
      centres_(spec_.centres),
      weights_(spec_.weights) {}

Decision PotentialModel::decide(const Query& query) const noexcept {
  const simd::Kernels& kernels = simd::kernels();
  float* u = query.scratch;
  float* potentials = u + simd::room_for(outputs_);
  transform_.apply(query.x, u);
  centres_.evaluate(u, potentials);

  // Far from every centre all potentials would round to 0. Raising them together keeps the winner.
  constexpr float faintest = -20;
  const std::array<std::uint32_t, 2> all{0, static_cast<std::uint32_t>(centres_.size())};
  float nearest = 0;
  kernels.group_max(potentials, all.data(), 1, &nearest);
  const float length = kernels.dot(u, u, outputs_);
  if (!std::isfinite(length)) return overflowed(query, weights_.size());
  kernels.fade(potentials, centres_.size(), std::max(-length, faintest - nearest));

  weights_.evaluate(potentials, query.evidence);
  return kernels.judge(query, weights_.size(), function_count());
}

}  // namespace discern
