// Models as JSON. A model trusts its parts, so its from_json() checks all that a file could get
// wrong, and throws an Error.
#pragma once

#include <algorithm>

#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/methods/model.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

Json model_to_json(const CalibratedModel& calibrated);
CalibratedModel model_from_json(const Json& json, std::size_t width, std::size_t classes);

// For each model's own from_json() and to_json().
void require(bool holds, const char* what);
Grid<double> planes_in(const Json& json, std::size_t width);
Starts starts_in(const Json& json, std::size_t total);
float factor_in(const Json& json);
Json space_to_json(const Transform::Spec& space);
Transform::Spec space_in(const Json& json, std::size_t width);

template <class Range, class T>
bool all_within(const Range& values, T least, T most) {
  return std::all_of(values.begin(), values.end(), [&](auto v) { return v >= least && v <= most; });
}

}  // namespace discern
