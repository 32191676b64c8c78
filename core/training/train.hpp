// From examples to a model: settle every `auto` by validation, fit, and calibrate.
#pragma once

#include "core/methods/method.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// There must be at least one example. The same examples and settings give the same model.
TrainedModel train(const Dataset& examples, const Method& method, const Settings& settings,
                   Effort effort, const Stop& stop);

// The rough cost of train(), in nanoseconds.
double training_work(const Shape& shape, const Method& method, const Settings& settings,
                     Effort effort);

}  // namespace discern
