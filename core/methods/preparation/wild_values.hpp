// Keeps a glitch in the lesson, and a feature that runs wild on stage, from ruling the metric.
#pragma once

#include "core/methods/answering/feature_limits.hpp"
#include "core/methods/preparation/training_set.hpp"

namespace discern {

// Replaces each value that lies far outside all others by its class's median, and notes its row in
// `set.glitches`.
void mend_glitches(TrainingSet& set, const Stop& stop);

// A margin around what the set holds.
FeatureLimits limits_of(const TrainingSet& set, const Stop& stop);

}  // namespace discern
