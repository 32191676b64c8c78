#include "core/methods/sound/hits/hit_inputs.hpp"

#include "core/methods/sound/hits/hit_cells.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

HitInputs::HitInputs(double lesson_rate) : audible_(audible_cells(lesson_rate)) {}

// The logarithms of what was heard and of what was added, relative to the typical added energy.
void HitInputs::fill(std::span<const float> features, float* inputs) const noexcept {
  constexpr float heard_floor = 3e-4F;
  constexpr float added_floor = 0.1F;
  const HitCells heard = HitCellsView(audible_.data()) * heard_cells(features);
  const HitCells ringing = ringing_cells(features);
  const float unit = 1 / typical_energy(added_cells(heard, ringing));
  Eigen::Map<HitCells>{inputs} = unit * heard + heard_floor;
  Eigen::Map<HitCells>{inputs + HitAnalyser::cells} = unit * (heard - ringing).max(0) + added_floor;
  simd::kernels().logarithm(inputs, count);
}

}  // namespace discern
