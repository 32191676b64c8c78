#include "core/methods/pairwise/pairwise_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json PairwiseModel::to_json() const {
  return {{"planes", pack(spec_.planes)}, {"is_set", pack(spec_.is_set)}};
}

ModelPtr PairwiseModel::from_json(const Json& json, std::size_t width, std::size_t classes) {
  PairwiseModel::Spec spec{classes, planes_in(json.at("planes"), width),
                           unpack<std::uint8_t>(json.at("is_set"))};
  require(spec.planes.rows() == PairwiseModel::pair_count(classes) &&
              spec.is_set.size() == spec.planes.rows(),
          "pairs");
  return std::make_shared<PairwiseModel>(std::move(spec));
}

}  // namespace discern
