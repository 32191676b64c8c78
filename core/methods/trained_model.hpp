#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "core/data/dataset.hpp"
#include "core/methods/answering/feature_limits.hpp"
#include "core/methods/model.hpp"
#include "core/simd/four.hpp"

namespace discern {

class Blender;
class RegressionModel;
class ExampleIndex;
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

// What a learner of recordings has learnt. It is never stored, but learnt again from them.
struct Analysis {
  virtual ~Analysis() = default;
};

// A model with all that ties it to the user's features and classes.
struct TrainedModel {
  CalibratedModel calibrated;                         // for lists
  std::shared_ptr<const Analysis> analysis;           // for recordings
  std::size_t channels = 0;                           // of those
  std::shared_ptr<const RegressionModel> regression;  // for continuous outputs
  // Subtracted from the input in the host's precision, so that 1000000.5 keeps its half.
  std::vector<Real> centre;
  FeatureLimits limits;
  std::vector<ClassKey> keys;        // of the model's classes
  std::vector<std::string> methods;  // that the model was made by
  std::array<float, 2> cost{};       // the mean functions evaluated per decision, by `strict`
  Provenance provenance;
  bool is_learnt = true;  // so training would give it again
  // Made only when `reject`, `blend` or `nearest` asks for them.
  std::shared_ptr<const NoveltyDetector> novelty_detector;
  std::shared_ptr<const Blender> blender;
  std::shared_ptr<const ExampleIndex> example_index;

  static TrainedModel of_regression(std::shared_ptr<const RegressionModel> model,
                                    const Dataset& dataset);

  // Whether it takes these examples' features, and one of its classes is left.
  [[nodiscard]] bool can_answer_for(const Dataset& dataset) const;

  // Whether it has learnt exactly these classes, in this order.
  [[nodiscard]] bool knows_all_of(const Classes& classes) const {
    for (std::size_t c = 0; c < keys.size(); ++c) {
      if (classes.find_key(keys[c]) != c) return false;
    }
    return keys.size() == classes.size();
  }

  // Also writes up to three of the zeros that follow the features in a Query.
  void centre_into(std::span<const Real> features, float* centred) const noexcept {
    centre_by_fours(features, centred, [](std::size_t, simd::Four<float>) {});
  }

  // The same, and in the same pass finds whether a feature is beyond its limits.
  [[gnu::always_inline]] bool centre_and_check(std::span<const Real> features,
                                               float* centred) const noexcept {
    if (limits.lows.empty()) {
      centre_into(features, centred);
      return false;
    }
    FeatureLimits::Flags outside{};
    const FeatureLimits::View bounds = limits.view();
    centre_by_fours(features, centred, [&](std::size_t first, simd::Four<float> four) {
      outside |= bounds.outside(first, four);
    });
    return FeatureLimits::any(outside);
  }

 private:
  template <class Visit>
  [[gnu::always_inline]] void centre_by_fours(std::span<const Real> features, float* centred,
                                              Visit visit) const noexcept {
    const Real* origin = centre.data();
    const std::size_t size = features.size();
    const auto at = [&](std::size_t f) { return static_cast<float>(features[f] - origin[f]); };
    const auto put = [&](std::size_t first, simd::Four<float> four) {
      simd::store_four(four, centred + first);
      visit(first, four);
    };
    std::size_t f = 0;
#pragma GCC unroll 2
    for (; f + 4 <= size; f += 4) {
      simd::Four<Real> given;
      simd::Four<Real> origins;
      std::memcpy(&given, &features[f], sizeof given);
      std::memcpy(&origins, origin + f, sizeof origins);
      put(f, __builtin_convertvector(given - origins, simd::Four<float>));
    }
    if (f == size) return;
    put(f, simd::Four<float>{at(f), f + 1 < size ? at(f + 1) : 0, f + 2 < size ? at(f + 2) : 0, 0});
  }
};

using TrainedModelPtr = std::shared_ptr<const TrainedModel>;

}  // namespace discern
