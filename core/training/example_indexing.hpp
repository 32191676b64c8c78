// What a model needs for `nearest`.
#pragma once

#include "core/data/settings.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// Whether the settings ask for an index, and the model has none.
bool lacks_index(const TrainedModel& trained, const Settings& settings);
// The same, or it has one of other examples than these.
bool lacks_index_of(const Dataset& examples, const TrainedModel& trained, const Settings& settings);

// Of every example, in the space that `scale` gives.
std::shared_ptr<const ExampleIndex> index_lists(const Dataset& examples, const Settings& settings,
                                                const Stop& stop);
// Of descriptions of these examples, which are compared as they are.
std::shared_ptr<const ExampleIndex> index_descriptions(const Dataset& examples,
                                                       const Dataset& described, const Stop& stop);

// The rough cost of index_lists(), in nanoseconds; 0 unless the settings ask for it.
double list_indexing_work(const Dataset& examples, const Settings& settings);

}  // namespace discern
