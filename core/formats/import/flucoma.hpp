#pragma once

#include "core/base/json.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {

// A FluCoMa DataSet with its LabelSet, in either order, or an SP-Tools file, which holds both.
// `second` may be null.
Table table_from_flucoma(const Json& first, const Json* second, const GivenLabel& as);

}  // namespace discern
