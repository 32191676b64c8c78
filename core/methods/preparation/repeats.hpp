// Rows that say nothing new: exact copies, and the frames of a class's only take.
#pragma once

#include "core/methods/preparation/training_set.hpp"

namespace discern {

// For each row, the first with the same features.
std::vector<std::uint32_t> first_alike(const TrainingSet& set, const Stop& stop);

// Puts each copy into the take of its original, so that the two are held out together. Returns the
// rows that are no mere copies. Where the same features were taught with several labels, the copies
// are the evidence for each, and stay.
std::vector<std::uint32_t> link_copies(TrainingSet& set, const Stop& stop);

// Fills `set.is_lone`.
void find_lone_classes(TrainingSet& set, const Stop& stop);

// Whether a take of this length is nearly all of its class.
inline bool take_dominates(std::size_t length, std::size_t class_size) {
  return 10 * length > 9 * class_size;
}

}  // namespace discern
