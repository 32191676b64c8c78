// Planes as the textbook writes them: on the input's own units, for the classes as they are now.
#pragma once

#include "core/methods/method.hpp"
#include "core/methods/planes/plane_family.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// Leaves out the planes of classes that are gone.
std::vector<Plane> textbook_planes(const TrainedModel& trained, const PlaneFamily& family,
                                   const Classes& classes);

// A plane as the `plane` message names it, by the labels and index that the method's form asks for.
// Makes the classes that it needs, and throws an Error if it can have no place.
Plane place_plane(Dataset& examples, const PlaneFamily& family, std::span<const Label> labels,
                  std::size_t index);

// `previous`, which may be null, with some planes set or added, each by its weights or else by its
// prototype. It is not calibrated.
TrainedModel with_planes(const TrainedModel* previous, const std::vector<Plane>& planes,
                         const Method& method, const Classes& classes, const Settings& settings);

}  // namespace discern
