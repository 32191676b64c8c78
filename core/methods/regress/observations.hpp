#pragma once

#include "core/methods/preparation/training_set.hpp"
#include "core/methods/regress/regression_model.hpp"
#include "core/numeric/algebra.hpp"

namespace discern {

// Regression examples as the fit wants them. Copies and glitches are left out, the frames of a held
// pose are one observation at their mean, and every column is standardised.
struct Observations {
  Observations(const Dataset& examples, const Stop& stop);

  [[nodiscard]] Index size() const { return x.rows(); }

  Matrix x;
  Matrix y;
  std::vector<ExampleId> takes;      // for each row
  std::vector<std::uint32_t> poses;  // the rows that stand for held poses
  Matrix jitter;                     // for each of those, the deviations of its frames from its x
  // What leads from an input to x, and from y to an output.
  std::vector<RegressionModel::InputScale> inputs;
  std::vector<RegressionModel::OutputScale> outputs;
};

// With no more observations than this, each is taken for a wish, and is met exactly.
inline constexpr Index most_poses = 64;

}  // namespace discern
