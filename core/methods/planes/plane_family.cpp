#include "core/methods/planes/plane_family.hpp"

#include "core/methods/parameters.hpp"
#include "core/methods/planes/plane_model.hpp"

namespace discern {
namespace {

ModelPtr assemble_plane_model(PlaneParts parts) {
  PlaneModel::Spec spec = PlaneModel::arrange(std::move(parts.planes), parts.classes.size());
  spec.soft = parts.settings[param::soft] != 0;
  spec.plain_prototypes = parts.plain_prototypes;
  if (const auto* previous = model_as<PlaneModel>(parts.previous)) {
    spec.temper = previous->spec().temper;
    spec.space = previous->spec().space;
  }
  return std::make_shared<PlaneModel>(std::move(spec));
}

}  // namespace

constinit const PlaneFamily one_plane_per_class{PlaneForm::label, planes_of<PlaneModel>,
                                                assemble_plane_model};
constinit const PlaneFamily several_planes_per_class{PlaneForm::label_index, planes_of<PlaneModel>,
                                                     assemble_plane_model};

}  // namespace discern
