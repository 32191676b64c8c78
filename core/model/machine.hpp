#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/data/classes.hpp"
#include "core/model/model.hpp"
#include "core/simd/four.hpp"

namespace discern {

class Blender;
struct Guard;

// For each key, the index of its class among `classes`, or -1 if that is gone.
inline std::vector<std::int32_t> class_indices(std::span<const ClassKey> keys,
                                               const Classes& classes) {
  std::vector<std::int32_t> indices;
  for (const ClassKey key : keys) {
    const std::optional<std::size_t> index = classes.find_key(key);
    indices.push_back(index ? static_cast<std::int32_t>(*index) : -1);
  }
  return indices;
}

// A model with all that ties it to the user's features and classes.
struct Machine {
  Fit fit;
  // Subtracted from the input in the host's precision, so that 1000000.5 keeps its half.
  std::vector<Real> centre;
  std::vector<ClassKey> keys;        // of the model's classes
  std::vector<std::string> methods;  // that the model was made by
  std::array<float, 2> cost{};       // the mean functions evaluated per decision, by `strict`
  bool by_hand = false;
  // Made only when `reject` or `blend` asks for them.
  std::shared_ptr<const Guard> guard;
  std::shared_ptr<const Blender> blender;

  // Also writes up to three of the zeros that follow the features in a Query.
  void centre_into(std::span<const Real> features, float* centred) const noexcept {
    const Real* origin = centre.data();
    const std::size_t size = features.size();
    const auto at = [&](std::size_t f) { return static_cast<float>(features[f] - origin[f]); };
    std::size_t f = 0;
    for (; f + 4 <= size; f += 4) {
      simd::store_four(simd::Four<float>{at(f), at(f + 1), at(f + 2), at(f + 3)}, centred + f);
    }
    if (f == size) return;
    simd::store_four(
        simd::Four<float>{at(f), f + 1 < size ? at(f + 1) : 0, f + 2 < size ? at(f + 2) : 0, 0},
        centred + f);
  }
};

using MachinePtr = std::shared_ptr<const Machine>;

}  // namespace discern
