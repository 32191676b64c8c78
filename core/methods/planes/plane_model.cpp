#include "core/methods/planes/plane_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace discern {

Starts one_each(std::size_t count) {
  Starts starts(count + 1);
  std::iota(starts.begin(), starts.end(), 0);
  return starts;
}

PlaneModel::PlaneModel(Spec spec)
    : spec_(std::move(spec)),
      bank_(spec_.planes),
      one_plane_each_(spec_.starts == one_each(spec_.starts.size() - 1)) {}

PlaneModel::Spec PlaneModel::arrange(std::vector<Plane> planes, std::size_t class_count) {
  std::stable_sort(planes.begin(), planes.end(), [](const Plane& a, const Plane& b) {
    return std::pair(a.first, a.second) < std::pair(b.first, b.second);
  });
  Spec spec;
  spec.starts.resize(class_count + 1);
  const bool has_prototypes = std::any_of(
      planes.begin(), planes.end(), [](const Plane& plane) { return !plane.prototype.empty(); });
  for (Plane& plane : planes) {
    plane.prototype.resize(plane.weights.size() - 1, NAN);
    if (has_prototypes) spec.prototypes.add_row(plane.prototype);
    spec.planes.add_row(plane.weights);
    spec.indices.push_back(static_cast<std::uint32_t>(plane.second));
    ++spec.starts[plane.first + 1];
  }
  std::partial_sum(spec.starts.begin(), spec.starts.end(), spec.starts.begin());
  return spec;
}

Decision PlaneModel::decide(const Query& query) const noexcept {
  return one_plane_each_ ? bank_.judge(query) : decide_by_groups(query);
}

Decision PlaneModel::decide_by_groups(const Query& query) const noexcept {
  const simd::Kernels& kernels = simd::kernels();
  const std::size_t classes = spec_.starts.size() - 1;
  bank_.evaluate(query.x, query.scratch);
  if (spec_.soft) {
    if (!std::isfinite(kernels.softmax(query.scratch, bank_.size(), spec_.temper, query.scratch))) {
      return overflowed(query, classes);
    }
    kernels.group_sum(query.scratch, spec_.starts.data(), classes, query.evidence);
    kernels.logarithm(query.evidence, classes);
  } else {
    kernels.group_max(query.scratch, spec_.starts.data(), classes, query.evidence);
  }
  return kernels.judge(query, classes, bank_.size());
}

std::vector<Plane> PlaneModel::planes() const {
  std::vector<Plane> all;
  for (std::size_t c = 0; c < class_count(); ++c) {
    for (std::size_t p = spec_.starts[c]; p < spec_.starts[c + 1]; ++p) {
      const std::size_t index = spec_.indices.empty() ? p - spec_.starts[c] : spec_.indices[p];
      all.push_back({c, index, spec_.planes.copy_row(p)});
      if (p < spec_.prototypes.rows() && !std::isnan(spec_.prototypes.row(p)[0])) {
        all.back().prototype = spec_.prototypes.copy_row(p);
      }
    }
  }
  return all;
}

}  // namespace discern
