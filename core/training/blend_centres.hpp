#pragma once

#include "core/methods/answering/blender.hpp"
#include "core/methods/preparation/metric.hpp"

namespace discern {

// Each class has its mean as a centre, or several centres if it lies in several places.
Blender blender_of(const TrainingSet& set, const Metric& metric, const Stop& stop);

// The rough cost of that, in nanoseconds.
double blender_work(const Shape& shape);

}  // namespace discern
