#pragma once

#include "core/data/table.hpp"
#include "core/io/json.hpp"

namespace discern {

// A FluCoMa DataSet with its LabelSet, in either order, or an SP-Tools file, which holds both.
// `second` may be null.
Table table_from_flucoma(const Json& first, const Json* second);

}  // namespace discern
