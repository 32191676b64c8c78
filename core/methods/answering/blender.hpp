#pragma once

#include "core/data/classes.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// Expresses an input as a mix of the class centres: the mix that comes nearest to it and, among
// those equally near, the one that uses the closest centres.
class Blender {
 public:
  // The centres are in `space`, one for each key. A class may have several.
  Blender(Transform space, Grid<float> centres, std::vector<ClassKey> keys);

  [[nodiscard]] const std::vector<ClassKey>& keys() const { return keys_; }
  [[nodiscard]] std::size_t scratch_size() const {
    return simd::room_for(space_.outputs()) + keys_.size();
  }

  // Adds each centre's weight to weights[places[centre]]; a centre whose place is -1 is left out.
  // x is as in a Query. Returns false, and adds nothing, if there is no centre or x is too far out.
  bool blend(const float* x, std::span<const std::int32_t> places, float* scratch,
             float* weights) const noexcept;

 private:
  Transform space_;
  Grid<float> centres_;
  Grid<float> gaps_;  // the squared distances between them
  std::vector<ClassKey> keys_;
};

}  // namespace discern
