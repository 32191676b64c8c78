#pragma once

#include "core/methods/preparation/training_set.hpp"
#include "core/methods/prototypes/prototypes.hpp"

namespace discern {

// Drops, one by one, the planes that their class can best do without, for as long as that adds less
// than `price` to the summed loss of the set's rows, which are `u`. Each class keeps at least one.
void prune(Prototypes& prototypes, const Matrix& u, const TrainingSet& set, float price,
           const Stop& stop);

}  // namespace discern
