#pragma once

#include <span>
#include <vector>

namespace discern::testing {

// The times, in ms, that aubio's `hfc` detector gives over 512 samples. With `describes`, it also
// takes 13 MFCCs of 40 bands at each hop.
std::vector<double> aubio_onsets(std::span<const float> sound, unsigned hop, float threshold,
                                 bool describes);

}  // namespace discern::testing
