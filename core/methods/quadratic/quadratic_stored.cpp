#include <cfloat>

#include "core/methods/quadratic/quadratic_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json QuadraticModel::to_json() const {
  return {
      {"planes", pack(spec_.planes)}, {"peaks", pack(spec_.peaks)}, {"starts", pack(spec_.starts)}};
}

ModelPtr QuadraticModel::from_json(const Json& json, std::size_t width, std::size_t /*classes*/) {
  QuadraticModel::Spec spec{
      planes_in(json.at("planes"), width), unpack<float>(json.at("peaks")), {}};
  require(spec.planes.rows() == spec.peaks.size() * width, "planes");
  require(all_within(spec.peaks, -FLT_MAX, FLT_MAX), "peaks");
  spec.starts = starts_in(json.at("starts"), spec.peaks.size());
  require(std::ranges::adjacent_find(spec.starts) == spec.starts.end(), "groups");
  return std::make_shared<QuadraticModel>(std::move(spec));
}

}  // namespace discern
