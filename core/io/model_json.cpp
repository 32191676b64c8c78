// Models trust their parts, so everything that a file could get wrong is checked here.
#include "core/io/model_json.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/model/ensemble_model.hpp"
#include "core/model/knn_model.hpp"
#include "core/model/pairwise_model.hpp"
#include "core/model/plane_model.hpp"
#include "core/model/potential_model.hpp"
#include "core/model/signs_model.hpp"
#include "core/model/tree_model.hpp"

namespace discern {
namespace {

using ModelPtr = std::shared_ptr<const Model>;

void require(bool holds, const char* what) {
  if (!holds) fail("the model is damaged in its ", what);
}

template <class Range, class T>
bool all_within(const Range& values, T least, T most) {
  return std::all_of(values.begin(), values.end(), [&](auto v) { return v >= least && v <= most; });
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

Json describe_model(const PlaneModel& model) {
  const PlaneModel::Spec& spec = model.spec();
  Json json{{"kind", "planes"},
            {"planes", pack(spec.planes)},
            {"starts", pack(spec.starts)},
            {"indices", pack(spec.indices)},
            {"soft", spec.soft},
            {"temper", spec.temper},
            {"plain_prototypes", spec.plain_prototypes},
            {"prototypes", pack(spec.prototypes)}};
  if (spec.space.rows.rows() > 0) json["space"] = space_to_json(spec.space);
  return json;
}

ModelPtr plane_model_in(const Json& json, std::size_t width) {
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

Json describe_model(const SignsModel& model) {
  const SignsModel::Spec& spec = model.spec();
  return {{"kind", "signs"},
          {"planes", pack(spec.planes)},
          {"indices", pack(spec.indices)},
          {"codes", pack(spec.codes)}};
}

ModelPtr signs_model_in(const Json& json, std::size_t width) {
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

Json describe_model(const PairwiseModel& model) {
  const PairwiseModel::Spec& spec = model.spec();
  return {{"kind", "pairwise"}, {"planes", pack(spec.planes)}, {"is_set", pack(spec.is_set)}};
}

ModelPtr pairwise_model_in(const Json& json, std::size_t width, std::size_t classes) {
  PairwiseModel::Spec spec{classes, planes_in(json.at("planes"), width),
                           unpack<std::uint8_t>(json.at("is_set"))};
  require(spec.planes.rows() == PairwiseModel::pair_count(classes) &&
              spec.is_set.size() == spec.planes.rows(),
          "pairs");
  return std::make_shared<PairwiseModel>(std::move(spec));
}

Json describe_model(const TreeModel& model) {
  const TreeModel::Spec& spec = model.spec();
  Grid<std::uint32_t> nodes(0, 3);
  for (const TreeModel::Node& node : spec.nodes)
    nodes.add_row(std::array{node.plane, node.positive, node.negative});
  std::vector<std::uint32_t> classes;
  std::vector<float> evidence;
  for (const TreeModel::Share& share : spec.shares) {
    classes.push_back(share.class_index);
    evidence.push_back(share.evidence);
  }
  return {{"kind", "tree"},
          {"planes", pack(spec.planes)},
          {"nodes", pack(nodes)},
          {"leaf_classes", pack(classes)},
          {"leaf_evidence", pack(evidence)},
          {"leaf_starts", pack(spec.leaf_starts)},
          {"structure", pack(spec.structure)},
          {"set_classes", pack(spec.set_classes)}};
}

ModelPtr tree_model_in(const Json& json, std::size_t width, std::size_t class_count) {
  const Grid<std::uint32_t> nodes = unpack_grid<std::uint32_t>(json.at("nodes"));
  const std::vector<std::uint32_t> classes = unpack<std::uint32_t>(json.at("leaf_classes"));
  const std::vector<float> evidence = unpack<float>(json.at("leaf_evidence"));
  TreeModel::Spec spec{class_count,
                       planes_in(json.at("planes"), width),
                       {},
                       {},
                       starts_in(json.at("leaf_starts"), classes.size()),
                       unpack_grid<std::int8_t>(json.at("structure")),
                       unpack<std::int32_t>(json.at("set_classes"))};
  require(nodes.columns == 3 && nodes.rows() <= TreeModel::most_nodes &&
              spec.leaf_starts.size() == nodes.rows() + 2,
          "nodes");
  for (std::size_t n = 0; n < nodes.rows(); ++n) {
    const std::span<const std::uint32_t> node = nodes.row(n);
    require(node[0] < spec.planes.rows() && all_within(node.subspan(1), n + 1, 2 * nodes.rows()),
            "nodes");
    spec.nodes.push_back({node[0], node[1], node[2]});
  }
  require(evidence.size() == classes.size() &&
              all_within(classes, std::size_t{0}, class_count - 1) &&
              all_within(spec.set_classes, -1, static_cast<int>(class_count) - 1),
          "leaves");
  for (std::size_t i = 0; i < classes.size(); ++i) spec.shares.push_back({classes[i], evidence[i]});
  return std::make_shared<TreeModel>(std::move(spec));
}

Json describe_model(const KnnModel& model) {
  return {{"kind", "knn"},
          {"space", space_to_json(model.transform().spec())},
          {"points", pack(model.neighbours().points().values)},
          {"classes", pack(model.neighbours().classes())},
          {"k", model.k()},
          {"class_weights", pack(model.class_weights())}};
}

ModelPtr knn_model_in(const Json& json, std::size_t width) {
  const std::vector<float> points = unpack<float>(json.at("points"));
  const std::vector<std::int32_t> classes = unpack<std::int32_t>(json.at("classes"));
  std::vector<float> weights = unpack<float>(json.at("class_weights"));
  const std::size_t k = count_of(json.at("k"), KnnModel::most_neighbours);
  require(k > 0 && !classes.empty() && points.size() == classes.size() * width &&
              all_within(points, -HUGE_VALF, HUGE_VALF) &&
              all_within(classes, 0, static_cast<int>(weights.size()) - 1),
          "points");
  return std::make_shared<KnnModel>(Transform(space_in(json.at("space"), width)),
                                    Neighbours(points, classes, Stop()), k, std::move(weights));
}

Json describe_model(const PotentialModel& model) {
  const PotentialModel::Spec& spec = model.spec();
  return {{"kind", "potential"},
          {"space", space_to_json(spec.space)},
          {"centres", pack(spec.centres)},
          {"weights", pack(spec.weights)}};
}

ModelPtr potential_model_in(const Json& json, std::size_t width) {
  PotentialModel::Spec spec{
      space_in(json.at("space"), width), planes_in(json.at("centres"), width), {}};
  require(spec.centres.rows() > 0, "centres");
  spec.weights = planes_in(json.at("weights"), spec.centres.rows());
  return std::make_shared<PotentialModel>(std::move(spec));
}

Json describe_model(const EnsembleModel& model) {
  Json members = Json::array();
  for (const Fit& member : model.members()) members.push_back(fit_to_json(member));
  return {{"kind", "ensemble"}, {"members", std::move(members)}};
}

ModelPtr ensemble_model_in(const Json& json, std::size_t width, std::size_t classes) {
  std::vector<Fit> members;
  for (const Json& member : json.at("members"))
    members.push_back(fit_from_json(member, width, classes));
  require(!members.empty(), "members");
  return std::make_shared<EnsembleModel>(std::move(members));
}

template <class Kind, class... Others>
Json describe_any(const Model& model) {
  if constexpr (sizeof...(Others) > 0) {
    if (dynamic_cast<const Kind*>(&model) == nullptr) return describe_any<Others...>(model);
  }
  return describe_model(dynamic_cast<const Kind&>(model));
}

ModelPtr model_in(const Json& json, std::size_t width, std::size_t classes) {
  const auto kind = json.at("kind").get<std::string>();
  if (kind == "planes") return plane_model_in(json, width);
  if (kind == "signs") return signs_model_in(json, width);
  if (kind == "pairwise") return pairwise_model_in(json, width, classes);
  if (kind == "tree") return tree_model_in(json, width, classes);
  if (kind == "knn") return knn_model_in(json, width);
  if (kind == "potential") return potential_model_in(json, width);
  require(kind == "ensemble", "kind");
  return ensemble_model_in(json, width, classes);
}

}  // namespace

Json fit_to_json(const Fit& fit) {
  Json json = describe_any<PlaneModel, SignsModel, PairwiseModel, TreeModel, KnnModel,
                           PotentialModel, EnsembleModel>(*fit.model);
  json["sharpness"] = fit.sharpness;
  return json;
}

Fit fit_from_json(const Json& json, std::size_t width, std::size_t classes) {
  require(width > 0 && classes > 0, "size");
  limits::check(0, width, classes);
  Fit fit{model_in(json, width, classes), factor_in(json.at("sharpness"))};
  require(fit.model->class_count() == classes, "classes");
  return fit;
}

}  // namespace discern
