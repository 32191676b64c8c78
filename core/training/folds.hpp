#pragma once

#include "core/methods/preparation/training_set.hpp"

namespace discern {

struct Fold {
  std::vector<std::uint32_t> kept;  // to train on; has a row of every class
  std::vector<std::uint32_t> held_out;
};

// Deals each class's rows into up to `count` folds. Neighbouring rows are often near copies, so
// each fold gets one contiguous run of whole takes; a class that is nearly all one take is cut
// into runs instead. A class's only example is never held out.
std::vector<Fold> make_folds(const TrainingSet& set, std::size_t count);

}  // namespace discern
