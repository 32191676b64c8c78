#include <cfloat>

#include "core/methods/compressed/compressed_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json CompressedModel::to_json() const {
  return {{"origins", pack(compression_.origins)},
          {"slopes", pack(compression_.slopes)},
          {"inner", model_to_json({inner_})}};
}

ModelPtr CompressedModel::from_json(const Json& json, std::size_t width, std::size_t classes) {
  Compression compression{unpack<float>(json.at("origins")), unpack<float>(json.at("slopes"))};
  require(compression.origins.size() == width && compression.slopes.size() == width &&
              all_within(compression.origins, -FLT_MAX, FLT_MAX) &&
              all_within(compression.slopes, 0.0F, FLT_MAX),
          "compression");
  return std::make_shared<CompressedModel>(std::move(compression),
                                           model_from_json(json.at("inner"), width, classes).model);
}

}  // namespace discern
