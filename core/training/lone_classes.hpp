// What `reject` assumes of classes that cannot show how the next take will differ.
#pragma once

#include "core/methods/answering/novelty_detector.hpp"
#include "core/methods/preparation/training_set.hpp"

namespace discern {

// For a set whose classes are all lone, and so has no spread within classes to whiten.
NoveltyDetector detector_of_lone_classes(const TrainingSet& set, const Stop& stop);

// The detector's lone_radii. Unless it is `calibrated`, every class counts as lone.
std::vector<float> guessed_radii(const NoveltyDetector& detector, const TrainingSet& set,
                                 bool calibrated, const Stop& stop);

}  // namespace discern
