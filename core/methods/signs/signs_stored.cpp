#include "core/methods/signs/signs_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json SignsModel::to_json() const {
  return {{"planes", pack(spec_.planes)},
          {"indices", pack(spec_.indices)},
          {"codes", pack(spec_.codes)}};
}

ModelPtr SignsModel::from_json(const Json& json, std::size_t width, std::size_t /*classes*/) {
  SignsModel::Spec spec{planes_in(json.at("planes"), width),
                        unpack<std::uint32_t>(json.at("indices")),
                        unpack_grid<std::int8_t>(json.at("codes"))};
  const std::size_t count = spec.planes.rows();
  require(spec.indices.size() == count && spec.codes.columns == count &&
              count <= 2 * limits::classes && spec.codes.rows() > 0 &&
              spec.codes.rows() <= limits::classes,
          "table");
  return std::make_shared<SignsModel>(std::move(spec));
}

}  // namespace discern
