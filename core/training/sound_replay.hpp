// Hears a recording as if it were played alone.
#pragma once

#include "core/data/dataset.hpp"
#include "core/methods/sound/held_tracker.hpp"
#include "core/methods/sound/hit_model.hpp"
#include "core/signal/sound/sound_cutter.hpp"

namespace discern {

// The sample at which a hit would be noticed.
std::size_t onset_in(const Recording& sound, const OnsetDetector::Options& onsets);

// Plays a note to a new tracker up to its first answer, and returns whether there was one. `model`
// may be null.
bool play_until_answer(const Recording& sound, const HeldModel* model, double threshold_db,
                       HeldTracker& tracker);

// All sounds but `ignore`, with their IDs and classes, as lists that can be compared as they are:
// a hit's fingerprint, or a note's HeldTracker::description().
Dataset describe_sounds(const Dataset& sounds, const SoundCutting& cutting, double window_ms,
                        const Stop& stop);
// The rough cost of that, in nanoseconds.
inline double describing_work(const Dataset& sounds) {
  return 1e6 * static_cast<double>(sounds.size());
}

}  // namespace discern
