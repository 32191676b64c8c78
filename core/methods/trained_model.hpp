#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/data/dataset.hpp"
#include "core/methods/answering/feature_limits.hpp"
#include "core/methods/model.hpp"
#include "core/simd/four.hpp"

namespace discern {

class Blender;
struct NoveltyDetector;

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

enum class Effort {
  draft,  // quick: the first candidate, not validated, and on a share of a huge set
  full
};

// What a model was trained on. It is stale unless this equals its learner's.
struct Provenance {
  std::string_view task;
  std::uint64_t revision = 0;         // of the dataset
  std::vector<double> settings = {};  // those that shape a model
  Effort effort = Effort::full;

  bool operator==(const Provenance&) const = default;
};

// A model with all that ties it to the user's features and classes.
struct TrainedModel {
  CalibratedModel calibrated;
  // Subtracted from the input in the host's precision, so that 1000000.5 keeps its half.
  std::vector<Real> centre;
  FeatureLimits limits;
  std::vector<ClassKey> keys;        // of the model's classes
  std::vector<std::string> methods;  // that the model was made by
  std::array<float, 2> cost{};       // the mean functions evaluated per decision, by `strict`
  Provenance provenance;
  bool is_learnt = true;  // so training would give it again
  // Made only when `reject` or `blend` asks for them.
  std::shared_ptr<const NoveltyDetector> novelty_detector;
  std::shared_ptr<const Blender> blender;

  // Whether it takes these examples' features, and one of its classes is left.
  [[nodiscard]] bool can_answer_for(const Dataset& dataset) const {
    const auto is_left = [&](ClassKey key) { return dataset.classes().find_key(key).has_value(); };
    return (dataset.size() == 0 || dataset.width() == centre.size()) &&
           std::any_of(keys.begin(), keys.end(), is_left);
  }

  // Whether it has learnt exactly these classes, in this order.
  [[nodiscard]] bool knows_all_of(const Classes& classes) const {
    for (std::size_t c = 0; c < keys.size(); ++c) {
      if (classes.find_key(keys[c]) != c) return false;
    }
    return keys.size() == classes.size();
  }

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

using TrainedModelPtr = std::shared_ptr<const TrainedModel>;

}  // namespace discern
