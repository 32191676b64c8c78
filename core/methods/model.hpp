#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "core/simd/decisions.hpp"

namespace discern {

using simd::Decision;
using simd::Query;

// For an input so far out that single precision cannot hold what it leads to.
inline Decision overflowed(const Query& query, std::size_t class_count) {
  std::fill_n(query.evidence, class_count, NAN);
  return {0, false, 0, 0};
}

// What answers. A model never changes, so threads share it freely.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  [[nodiscard]] virtual std::size_t width() const = 0;
  [[nodiscard]] virtual std::size_t class_count() const = 0;
  [[nodiscard]] virtual std::size_t function_count() const = 0;
  [[nodiscard]] virtual std::size_t scratch_size() const = 0;

  // Allocates nothing, and takes scratch_size() floats of scratch. No class has more evidence than
  // the winner.
  [[nodiscard]] virtual Decision decide(const Query& query) const noexcept = 0;

  // As it is stored.
  [[nodiscard]] virtual std::string_view kind() const = 0;
  [[nodiscard]] virtual nlohmann::json to_json() const = 0;
};

using ModelPtr = std::shared_ptr<const Model>;

// Null if the model is of another kind.
template <class Kind>
const Kind* model_as(const Model* model) {
  return model != nullptr && model->kind() == Kind::kind_name ? static_cast<const Kind*>(model)
                                                              : nullptr;
}

// A model whose probabilities are softmax(sharpness * evidence).
struct CalibratedModel {
  ModelPtr model;
  float sharpness = 1;
};

// Where each of several consecutive groups starts and, last, where they all end.
using Starts = std::vector<std::uint32_t>;

}  // namespace discern
