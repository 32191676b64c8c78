#include "core/methods/stored_model.hpp"

#include "core/methods/compressed/compressed_model.hpp"
#include "core/methods/ensemble/ensemble_model.hpp"
#include "core/methods/forest/forest_model.hpp"
#include "core/methods/knn/knn_model.hpp"
#include "core/methods/pairwise/pairwise_model.hpp"
#include "core/methods/planes/plane_model.hpp"
#include "core/methods/potential/potential_model.hpp"
#include "core/methods/quadratic/quadratic_model.hpp"
#include "core/methods/signs/signs_model.hpp"
#include "core/methods/tree/tree_model.hpp"

namespace discern {
namespace {

template <class Kind, class... Others>
ModelPtr model_of_kind(const Json& json, std::size_t width, std::size_t classes) {
  if (json.at("kind") == Kind::kind_name) return Kind::from_json(json, width, classes);
  if constexpr (sizeof...(Others) > 0) return model_of_kind<Others...>(json, width, classes);
  fail("the model is damaged in its kind");
}

}  // namespace

void require(bool holds, const char* what) {
  if (!holds) fail("the model is damaged in its ", what);
}

Grid<double> planes_in(const Json& json, std::size_t width) {
  Grid<double> planes = unpack_grid<double>(json);
  require(planes.columns == width + 1, "planes");
  return planes;
}

Starts starts_in(const Json& json, std::size_t total) {
  Starts starts = unpack<std::uint32_t>(json);
  require(starts.size() > 1 && starts[0] == 0 && starts.back() == total &&
              std::is_sorted(starts.begin(), starts.end()),
          "groups");
  return starts;
}

float factor_in(const Json& json) {
  const auto factor = json.get<float>();
  require(factor > 0 && std::isfinite(factor), "calibration");
  return factor;
}

Json space_to_json(const Transform::Spec& space) {
  return {{"rows", pack(space.rows)}, {"mixes", space.mixes}};
}

Transform::Spec space_in(const Json& json, std::size_t width) {
  Transform::Spec space{unpack_grid<double>(json.at("rows")), json.at("mixes").get<bool>()};
  require(space.rows.rows() == width && space.rows.columns == (space.mixes ? width + 1 : 2),
          "metric");
  return space;
}

Json model_to_json(const CalibratedModel& calibrated) {
  Json json = calibrated.model->to_json();
  json["kind"] = calibrated.model->kind();
  json["sharpness"] = calibrated.sharpness;
  return json;
}

CalibratedModel model_from_json(const Json& json, std::size_t width, std::size_t classes) {
  require(width > 0 && classes > 0, "size");
  limits::check(0, width, classes);
  const ModelPtr model =
      model_of_kind<PlaneModel, SignsModel, PairwiseModel, TreeModel, KnnModel, PotentialModel,
                    ForestModel, QuadraticModel, CompressedModel, EnsembleModel>(json, width,
                                                                                 classes);
  require(model->class_count() == classes, "classes");
  return {model, factor_in(json.at("sharpness"))};
}

}  // namespace discern
