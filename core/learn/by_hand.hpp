// Planes as the textbook writes them: on the input's own units, for the classes as they are now.
#pragma once

#include "core/learn/method.hpp"
#include "core/model/machine.hpp"

namespace discern {

// Leaves out the planes of classes that are gone.
std::vector<Plane> textbook_planes(const Machine& machine, PlaneForm form, const Classes& classes);

// A plane as the `plane` message names it, by the labels and index that the method's form asks for.
// Makes the classes that it needs, and throws an Error if it can have no place.
Plane place_plane(Examples& examples, const Method& method, std::span<const Label> labels,
                  std::size_t index);

// `previous`, which may be null, with some planes set or added, each by its weights or else by its
// prototype. It is not calibrated.
Machine with_planes(const Machine* previous, const std::vector<Plane>& planes, const Method& method,
                    const Classes& classes, const Settings& settings);

}  // namespace discern
