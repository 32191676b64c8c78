#include "core/learn/method.hpp"

#include "core/model/plane_model.hpp"

namespace discern {

std::span<const Method* const> plain_methods() {
  static constexpr std::array<const Method*, param::methods.size()> methods{
      &mindist_method, &linear_method,    &signs_method, &pairwise_method, &tree_method,
      &proto_method,   &piecewise_method, &knn_method,   &potential_method};
  return methods;
}

Candidates vary(const Candidates& candidates, const Parameter& parameter,
                const std::vector<double>& values) {
  Candidates varied;
  for (const Candidate& candidate : candidates) {
    if (!candidate.settings.is_auto(parameter)) {
      varied.push_back(candidate);
      continue;
    }
    for (const double value : values) {
      varied.push_back({candidate.method, candidate.settings.with(parameter, value)});
    }
  }
  return varied;
}

Candidates each_scale(const Method& method, const Settings& settings) {
  return vary({{&method, settings}}, param::scale,
              {static_cast<double>(Scale::whiten), static_cast<double>(Scale::standard)});
}

std::shared_ptr<const Model> assemble_plane_model(Parts parts) {
  PlaneModel::Spec spec = PlaneModel::arrange(std::move(parts.planes), parts.classes.size());
  spec.soft = parts.settings[param::soft] != 0;
  spec.plain_prototypes = parts.plain_prototypes;
  if (const auto* previous = dynamic_cast<const PlaneModel*>(parts.previous)) {
    spec.temper = previous->spec().temper;
    spec.space = previous->spec().space;
  }
  return std::make_shared<PlaneModel>(std::move(spec));
}

}  // namespace discern
