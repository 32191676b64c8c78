#pragma once

#include "core/data/dataset.hpp"
#include "core/data/settings.hpp"
#include "core/methods/model.hpp"
#include "core/methods/planes/plane.hpp"

namespace discern {

// How the `plane` message names a function.
enum class PlaneForm { label, label_index, label_pair, index };

// What a model is put together from when its planes are set by hand.
struct PlaneParts {
  std::vector<Plane> planes;  // on centred features
  const Classes& classes;
  const Settings& settings;
  const Model* previous;  // of the same method, or null
  // For each of the previous model's classes, its index now, or -1.
  std::vector<std::int32_t> class_now;
  bool plain_prototypes = false;  // as in PlaneModel::Spec
};

// How the models of some methods are taken apart into planes, and put together from them.
struct PlaneFamily {
  PlaneForm form;
  std::vector<Plane> (*list)(const Model&);  // on centred features
  ModelPtr (*assemble)(PlaneParts);
  // Makes the classes that a plane of this index needs, if any.
  void (*declare_classes)(Dataset&, std::size_t index) = nullptr;
};

template <class Kind>
std::vector<Plane> planes_of(const Model& model) {
  const Kind* own = model_as<Kind>(&model);
  return own != nullptr ? own->planes() : std::vector<Plane>();
}

// For the methods that end as a PlaneModel.
extern const PlaneFamily one_plane_per_class;
extern const PlaneFamily several_planes_per_class;

}  // namespace discern
