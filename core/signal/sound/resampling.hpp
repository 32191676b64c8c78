#pragma once

#include <span>
#include <vector>

#include "core/base/stop.hpp"

namespace discern {

// The same sound at another rate, with no delay, and as long to the nearest sample. Rates count in
// whole hertz.
std::vector<float> resample(std::span<const float> sound, double from_rate, double to_rate,
                            const Stop& stop = Stop());

}  // namespace discern
