// What a model needs for `reject` and `blend`. It is the same for all methods.
#pragma once

#include "core/data/settings.hpp"
#include "core/methods/preparation/training_set.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// Whether the model has all that the settings ask for.
bool has_post_processing(const TrainedModel& trained, const Settings& settings);

// Adds what it lacks. The set must be centred as the model is.
void add_post_processing(TrainedModel& trained, const TrainingSet& set, const Settings& settings,
                         const Stop& stop);

// The rough cost of that, in nanoseconds.
double post_processing_work(const Shape& shape, const Settings& settings);

}  // namespace discern
