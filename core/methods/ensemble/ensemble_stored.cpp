#include "core/methods/ensemble/ensemble_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json EnsembleModel::to_json() const {
  Json members = Json::array();
  for (const CalibratedModel& member : members_) members.push_back(model_to_json(member));
  return {{"members", std::move(members)}};
}

ModelPtr EnsembleModel::from_json(const Json& json, std::size_t width, std::size_t classes) {
  std::vector<CalibratedModel> members;
  for (const Json& member : json.at("members"))
    members.push_back(model_from_json(member, width, classes));
  require(!members.empty(), "members");
  return std::make_shared<EnsembleModel>(std::move(members));
}

}  // namespace discern
