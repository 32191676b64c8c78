#pragma once

#include "core/plot/map.hpp"

namespace discern {

// One output, shaded over the inputs, and a mark for each example in the shade of its target.
// `trained` may be null. Throws an Error if the request names an output that there is not.
Map make_output_map(const Dataset& examples, const TrainedModelPtr& trained,
                    const Map::Request& request, const Stop& stop);

}  // namespace discern
