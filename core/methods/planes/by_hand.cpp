#include "core/methods/planes/by_hand.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/methods/planes/plane_model.hpp"
#include "core/methods/workspace.hpp"

namespace discern {
namespace {

bool has_plain_prototypes(const TrainedModel& trained) {
  const auto* model = model_as<PlaneModel>(trained.calibrated.model.get());
  return model != nullptr && model->spec().plain_prototypes;
}

// The planes on centred features, renumbered for the classes as they are now.
std::vector<Plane> surviving_planes(const TrainedModel& trained, const PlaneFamily& family,
                                    const Classes& classes) {
  const auto renumber = [&](std::size_t& index) {
    const std::optional<std::size_t> now = classes.find_key(trained.keys.at(index));
    index = now.value_or(0);
    return now.has_value();
  };
  const PlaneForm form = family.form;
  std::vector<Plane> kept;
  for (Plane& plane : family.list(*trained.calibrated.model)) {
    if (form != PlaneForm::index && !renumber(plane.first)) continue;
    if (form == PlaneForm::label_pair && (!renumber(plane.second) || plane.first == plane.second)) {
      continue;
    }
    kept.push_back(std::move(plane));
  }
  return kept;
}

// Rewrites a function of x - c as one of x (direction 1), or back (-1). Centring plain prototypes
// also took 2 x·c - c·c from each of their planes.
void shift_origin(std::vector<double>& weights, std::span<const Real> centre, bool plain_prototypes,
                  double direction) {
  const double common = plain_prototypes ? 1 : 0;
  double& bias = weights.back();
  double magnitude = std::abs(bias);
  for (std::size_t f = 0; f < centre.size(); ++f) {
    const double c = centre[f];
    const double term = (weights[f] + direction * common * c) * c;
    bias -= direction * term;
    weights[f] += direction * common * 2 * c;
    magnitude += std::abs(term);
  }
  if (std::abs(bias) < 1e-15 * magnitude) bias = 0;  // nothing but rounding
}

// 2 u·v - v·v, where u is the input and v the prototype, both taken into `space`.
std::vector<double> plane_of_prototype(const std::vector<double>& prototype,
                                       const Transform::Spec& space) {
  const std::size_t width = prototype.size();
  std::vector<double> plane(width + 1);
  for (std::size_t axis = 0; axis < (space.mixes ? space.rows.rows() : width); ++axis) {
    constexpr std::array<double, 2> identity{1, 0};
    const std::span<const double> row =
        space.rows.rows() > 0 ? space.rows.row(axis) : std::span<const double>(identity);
    const std::size_t first = space.mixes ? 0 : axis;
    const double v = std::inner_product(row.begin(), row.end() - 1, &prototype[first], row.back());
    for (std::size_t f = 0; f + 1 < row.size(); ++f) plane[first + f] += 2 * v * row[f];
    plane[width] += v * (2 * row.back() - v);
  }
  return plane;
}

}  // namespace

std::vector<Plane> textbook_planes(const TrainedModel& trained, const PlaneFamily& family,
                                   const Classes& classes) {
  std::vector<Plane> planes = surviving_planes(trained, family, classes);
  for (Plane& plane : planes) {
    shift_origin(plane.weights, trained.centre, has_plain_prototypes(trained), 1);
    for (std::size_t f = 0; f < plane.prototype.size(); ++f)
      plane.prototype[f] += trained.centre[f];
  }
  return planes;
}

Plane place_plane(Dataset& examples, const PlaneFamily& family, std::span<const Label> labels,
                  std::size_t index) {
  if (family.form == PlaneForm::label_pair) {
    if (labels[0] == labels[1]) fail("a plane lies between two different classes");
    const std::size_t first = examples.declare(labels[0]);
    return {first, examples.declare(labels[1]), {}};
  }
  if (family.form != PlaneForm::index) return {examples.declare(labels[0]), index, {}};
  if (family.declare_classes != nullptr) family.declare_classes(examples, index);
  return {index, 0, {}};
}

TrainedModel with_planes(const TrainedModel* previous, const std::vector<Plane>& planes,
                         const Method& method, const Classes& classes, const Settings& settings) {
  const PlaneFamily& family = *method.planes;
  TrainedModel trained;
  PlaneParts parts{{}, classes, settings, nullptr, {}};
  if (previous != nullptr) {
    trained = *previous;
    parts.planes = surviving_planes(*previous, family, classes);
    parts.previous = previous->calibrated.model.get();
    parts.class_now = class_indices(previous->keys, classes);
    parts.plain_prototypes = has_plain_prototypes(*previous);
  } else if (const std::vector<double>& first = planes.at(0).prototype; !first.empty()) {
    for (const double value : first) trained.centre.push_back(static_cast<Real>(value));
    parts.plain_prototypes = true;
  } else {
    trained.centre.resize(planes[0].weights.size() - 1);
  }
  for (Plane plane : planes) {
    if (plane.prototype.empty()) {
      shift_origin(plane.weights, trained.centre, parts.plain_prototypes, -1);
    } else {
      for (std::size_t f = 0; f < plane.prototype.size(); ++f)
        plane.prototype[f] -= trained.centre[f];
      const auto* model = model_as<PlaneModel>(parts.previous);
      plane.weights = plane_of_prototype(
          plane.prototype, model != nullptr ? model->spec().space : Transform::Spec());
    }
    std::erase_if(parts.planes, [&](const Plane& old) {
      const bool reversed = family.form == PlaneForm::label_pair && old.first == plane.second &&
                            old.second == plane.first;
      return reversed || (old.first == plane.first && old.second == plane.second);
    });
    parts.planes.push_back(std::move(plane));
  }
  if (parts.planes.size() * trained.centre.size() > limits::numbers) {
    fail("too many planes; the limit is 16 million numbers in all");
  }
  trained.is_learnt = trained.is_learnt && planes.empty();
  if (!trained.is_learnt) trained.limits = {};
  trained.calibrated = {family.assemble(std::move(parts))};
  trained.methods = {std::string(method.name)};
  trained.keys.clear();
  for (std::size_t c = 0; c < classes.size(); ++c) trained.keys.push_back(classes[c].key);
  Workspace workspace(*trained.calibrated.model);
  for (const bool strict : {false, true}) {
    trained.cost.at(strict ? 1 : 0) = static_cast<float>(workspace.decide(strict).cost);
  }
  return trained;
}

}  // namespace discern
