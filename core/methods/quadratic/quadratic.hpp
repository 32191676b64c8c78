#pragma once

#include "core/methods/method.hpp"

namespace discern {

// A regularised quadratic discriminant, with up to `count` clusters in each class. It competes in
// [discern], and has no object of its own.
extern const Method quadratic_method;

// Whether there are enough examples to show the clusters' shapes, and the model would be of a
// modest size.
bool quadratic_suits(const Shape& shape, const Settings& settings);

}  // namespace discern
