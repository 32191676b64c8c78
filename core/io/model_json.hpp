#pragma once

#include "core/io/json.hpp"
#include "core/model/model.hpp"

namespace discern {

Json fit_to_json(const Fit& fit);

// Throws an Error unless the model is whole, and has this many features and classes.
Fit fit_from_json(const Json& json, std::size_t width, std::size_t classes);

}  // namespace discern
