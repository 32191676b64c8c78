#pragma once

#include "core/data/dataset.hpp"
#include "core/methods/planes/plane.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// One step of the fixed-increment rule.
struct Correction {
  ExampleId example;
  std::vector<Plane> planes;
};

// Corrects the first misclassified example from ID `from` on, wrapping round; nothing if all are
// right. A class without a plane starts from zeros.
std::optional<Correction> perceptron_step(const TrainedModel* trained, const Dataset& examples,
                                          ExampleId from);

}  // namespace discern
