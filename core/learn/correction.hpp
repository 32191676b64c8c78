#pragma once

#include "core/data/examples.hpp"
#include "core/model/machine.hpp"

namespace discern {

// One step of the fixed-increment rule.
struct Correction {
  ExampleId example;
  std::vector<Plane> planes;
};

// Corrects the first misclassified example from ID `from` on, wrapping round; nothing if all are
// right. A class without a plane starts from zeros.
std::optional<Correction> perceptron_step(const Machine* machine, const Examples& examples,
                                          ExampleId from);

}  // namespace discern
