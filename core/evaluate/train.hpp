// From examples to a machine: settle every `auto` by validation, fit, and calibrate.
#pragma once

#include "core/evaluate/companions.hpp"
#include "core/learn/method.hpp"
#include "core/model/machine.hpp"

namespace discern {

enum class Effort {
  draft,  // the first candidate, neither validated nor calibrated, and on a share of a huge set
  full
};

// There must be at least one example. The same examples and settings give the same machine.
MachinePtr train(const Examples& examples, const Method& method, const Settings& settings,
                 Companions companions, Effort effort, const Stop& stop);

// The same machine, with those of the companions that it lacks.
MachinePtr with_companions(Machine machine, const Examples& examples, const Settings& settings,
                           Companions companions, const Stop& stop);

// The rough cost of train(), in nanoseconds.
double training_work(const Shape& shape, const Method& method, const Settings& settings,
                     Effort effort);

}  // namespace discern
