#pragma once

#include "core/base/json.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {

// A FluCoMa DataSet with its LabelSet, in either order, or an SP-Tools file, which holds both.
// `second` may be null.
Table table_from_flucoma(const Json& first, const Json* second, const GivenLabel& as);

// A DataSet of inputs and one of outputs, or one alone whose last `outputs` columns are those.
Table regression_from_flucoma(const Json& first, const Json* second, std::size_t outputs);

}  // namespace discern
