#pragma once

#include "core/methods/answering/novelty_detector.hpp"
#include "core/methods/preparation/training_set.hpp"

namespace discern {

// Many folds, because with fewer examples left to be near to, genuine inputs would look stranger.
inline constexpr std::size_t novelty_folds = 8;

// A detector that knows, from held-out examples, how strange genuine input looks.
NoveltyDetector calibrated_detector(const TrainingSet& set, const Settings& settings,
                                    const Stop& stop);

}  // namespace discern
