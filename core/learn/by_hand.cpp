#include "core/learn/by_hand.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/learn/sign_table.hpp"
#include "core/model/plane_model.hpp"
#include "core/model/workspace.hpp"

namespace discern {
namespace {

// The planes on centred features, renumbered for the classes as they are now.
std::vector<Plane> surviving_planes(const Machine& machine, PlaneForm form,
                                    const Classes& classes) {
  const auto renumber = [&](std::size_t& index) {
    const std::optional<std::size_t> now = classes.find_key(machine.keys.at(index));
    index = now.value_or(0);
    return now.has_value();
  };
  std::vector<Plane> kept;
  for (Plane& plane : machine.fit.model->planes()) {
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

std::vector<Plane> textbook_planes(const Machine& machine, PlaneForm form, const Classes& classes) {
  std::vector<Plane> planes = surviving_planes(machine, form, classes);
  for (Plane& plane : planes) {
    shift_origin(plane.weights, machine.centre, machine.fit.model->has_plain_prototypes(), 1);
    for (std::size_t f = 0; f < plane.prototype.size(); ++f)
      plane.prototype[f] += machine.centre[f];
  }
  return planes;
}

Plane place_plane(Examples& examples, const Method& method, std::span<const Label> labels,
                  std::size_t index) {
  if (method.form == PlaneForm::label_pair) {
    if (labels[0] == labels[1]) fail("a plane lies between two different classes");
    const std::size_t first = examples.declare(labels[0]);
    return {first, examples.declare(labels[1]), {}};
  }
  if (method.form != PlaneForm::index) return {examples.declare(labels[0]), index, {}};
  if (&method == &signs_method) {
    if (index >= limits::classes) fail("there is no function ", index, "; the limit is 1000");
    // In the default table each function has a class, which goes by its number if it is new.
    const std::vector<Code> codes = codes_of(examples.classes());
    const bool is_default = std::all_of(codes.begin(), codes.end(), std::mem_fn(&Code::empty));
    for (std::size_t number = codes.size(); is_default && examples.classes().size() <= index;
         ++number) {
      examples.declare(static_cast<Real>(number));
    }
  }
  return {index, 0, {}};
}

Machine with_planes(const Machine* previous, const std::vector<Plane>& planes, const Method& method,
                    const Classes& classes, const Settings& settings) {
  Machine machine;
  Parts parts{{}, classes, settings, nullptr, {}};
  if (previous != nullptr) {
    machine = *previous;
    parts.planes = surviving_planes(*previous, method.form, classes);
    parts.previous = previous->fit.model.get();
    parts.class_now = class_indices(previous->keys, classes);
    parts.plain_prototypes = parts.previous->has_plain_prototypes();
  } else if (const std::vector<double>& first = planes.at(0).prototype; !first.empty()) {
    for (const double value : first) machine.centre.push_back(static_cast<Real>(value));
    parts.plain_prototypes = true;
  } else {
    machine.centre.resize(planes[0].weights.size() - 1);
  }
  for (Plane plane : planes) {
    if (plane.prototype.empty()) {
      shift_origin(plane.weights, machine.centre, parts.plain_prototypes, -1);
    } else {
      for (std::size_t f = 0; f < plane.prototype.size(); ++f)
        plane.prototype[f] -= machine.centre[f];
      const auto* model = dynamic_cast<const PlaneModel*>(parts.previous);
      plane.weights = plane_of_prototype(
          plane.prototype, model != nullptr ? model->spec().space : Transform::Spec());
    }
    std::erase_if(parts.planes, [&](const Plane& old) {
      const bool reversed = method.form == PlaneForm::label_pair && old.first == plane.second &&
                            old.second == plane.first;
      return reversed || (old.first == plane.first && old.second == plane.second);
    });
    parts.planes.push_back(std::move(plane));
  }
  if (parts.planes.size() * machine.centre.size() > limits::numbers) {
    fail("too many planes; the limit is 16 million numbers in all");
  }
  machine.by_hand = machine.by_hand || !planes.empty();
  machine.fit = {method.assemble(std::move(parts))};
  machine.methods = {std::string(method.name)};
  machine.keys.clear();
  for (std::size_t c = 0; c < classes.size(); ++c) machine.keys.push_back(classes[c].key);
  Workspace workspace(*machine.fit.model);
  for (const bool strict : {false, true}) {
    machine.cost.at(strict ? 1 : 0) = static_cast<float>(workspace.decide(strict).cost);
  }
  return machine;
}

}  // namespace discern
