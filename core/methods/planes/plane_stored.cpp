#include "core/methods/planes/plane_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json PlaneModel::to_json() const {
  Json json{{"planes", pack(spec_.planes)},
            {"starts", pack(spec_.starts)},
            {"indices", pack(spec_.indices)},
            {"soft", spec_.soft},
            {"temper", spec_.temper},
            {"plain_prototypes", spec_.plain_prototypes},
            {"prototypes", pack(spec_.prototypes)}};
  if (spec_.space.rows.rows() > 0) json["space"] = space_to_json(spec_.space);
  return json;
}

ModelPtr PlaneModel::from_json(const Json& json, std::size_t width, std::size_t /*classes*/) {
  PlaneModel::Spec spec;
  spec.planes = planes_in(json.at("planes"), width);
  const std::size_t count = spec.planes.rows();
  spec.starts = starts_in(json.at("starts"), count);
  spec.indices = unpack<std::uint32_t>(json.at("indices"));
  spec.soft = json.at("soft").get<bool>();
  spec.temper = factor_in(json.at("temper"));
  spec.plain_prototypes = json.at("plain_prototypes").get<bool>();
  spec.prototypes = unpack_grid<double>(json.at("prototypes"));
  if (json.contains("space")) spec.space = space_in(json["space"], width);
  require(count > 0 && (spec.indices.empty() || spec.indices.size() == count), "indices");
  require(spec.prototypes.values.empty() || spec.prototypes.columns == width, "prototypes");
  return std::make_shared<PlaneModel>(std::move(spec));
}

}  // namespace discern
