// A hit's features as arrays.
#pragma once

#include "core/numeric/algebra.hpp"
#include "core/signal/sound/hit_analyser.hpp"

namespace discern {

using HitCells = Eigen::Array<float, HitAnalyser::cells, 1>;
using HitCellsView = Eigen::Map<const HitCells>;

inline HitCellsView heard_cells(std::span<const float> features) {
  return HitCellsView(features.data());
}

inline HitCellsView ringing_cells(std::span<const float> features) {
  return HitCellsView(&features[HitAnalyser::cells]);
}

// What a hit adds to the ringing. The difference is unsure where it is small, so a little of what
// was heard stays.
inline HitCells added_cells(const HitCells& heard, const HitCells& ringing) {
  return (heard - ringing).max(0) + 0.03F * heard;
}

// The energy of a typical cell. Roots keep one loud band from deciding it.
inline float typical_energy(const HitCells& cells) {
  const float root = cells.sqrt().mean();
  return root * root + 1e-30F;
}

// 1 for each cell that a sound at this rate can fill, and otherwise 0.
inline std::array<float, HitAnalyser::cells> audible_cells(double rate) {
  std::array<float, HitAnalyser::cells> audible{};
  for (std::size_t cell = 0; cell < audible.size(); ++cell)
    audible[cell] = HitAnalyser::place_of(cell).top_hz <= rate / 2 + 1 ? 1 : 0;
  return audible;
}

}  // namespace discern
