// What a machine needs beside its model for `reject` and `blend`. They are the same for all
// methods.
#pragma once

#include "core/data/settings.hpp"
#include "core/learn/training_set.hpp"
#include "core/model/machine.hpp"

namespace discern {

struct Companions {
  bool guard = false;
  bool blender = false;

  // Those of these that the machine does not have yet.
  [[nodiscard]] Companions lacking_in(const Machine& machine) const {
    return {guard && !machine.guard, blender && !machine.blender};
  }
  [[nodiscard]] bool any() const { return guard || blender; }
};

// The set must be centred as the machine is.
void add_companions(Machine& machine, const TrainingSet& set, const Settings& settings,
                    Companions wanted, const Stop& stop);

// The rough cost of that, in nanoseconds.
double companions_work(const Shape& shape, Companions wanted);

}  // namespace discern
