#pragma once

#include "core/plot/map.hpp"

namespace discern {

// A mark for each hit or note, by its brightness across and its noisiness up.
Map make_sound_map(const Dataset& examples, const Map::Request& request, const Stop& stop);

}  // namespace discern
