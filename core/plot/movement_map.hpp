#pragma once

#include "core/plot/map.hpp"

namespace discern {

// The takes as lines: two channels as they are, more along their main axes, and one against time.
Map make_movement_map(const Dataset& examples, const Map::Request& request, const Stop& stop);

}  // namespace discern
