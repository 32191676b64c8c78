#include "core/methods/potential/potential_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json PotentialModel::to_json() const {
  return {{"space", space_to_json(spec_.space)},
          {"centres", pack(spec_.centres)},
          {"weights", pack(spec_.weights)}};
}

ModelPtr PotentialModel::from_json(const Json& json, std::size_t width, std::size_t /*classes*/) {
  PotentialModel::Spec spec{
      space_in(json.at("space"), width), planes_in(json.at("centres"), width), {}};
  require(spec.centres.rows() > 0, "centres");
  spec.weights = planes_in(json.at("weights"), spec.centres.rows());
  return std::make_shared<PotentialModel>(std::move(spec));
}

}  // namespace discern
