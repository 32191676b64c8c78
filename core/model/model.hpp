#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/simd/decisions.hpp"

namespace discern {

using simd::Query;
using simd::Verdict;

// For an input so far out that single precision cannot hold what it leads to.
inline Verdict overflowed(const Query& query, std::size_t class_count) {
  std::fill_n(query.evidence, class_count, NAN);
  return {0, false, 0, 0};
}

// A linear function, w… b, and its place in a machine. What `first` and `second` count, classes or
// plain indices, is the method's PlaneForm.
struct Plane {
  std::size_t first = 0;
  std::size_t second = 0;
  std::vector<double> weights;
  std::vector<double> prototype = {};  // the point that it stands for, if any
};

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
  [[nodiscard]] virtual Verdict decide(const Query& query) const noexcept = 0;

  // The functions on centred features, if the model is made of planes.
  [[nodiscard]] virtual std::vector<Plane> planes() const { return {}; }
  [[nodiscard]] virtual bool has_prototypes() const { return false; }
  // Whether the planes are 2 x·z - z·z for prototypes z that were centred, and no more.
  [[nodiscard]] virtual bool has_plain_prototypes() const { return false; }
};

// A model whose probabilities are softmax(sharpness * evidence).
struct Fit {
  std::shared_ptr<const Model> model;
  float sharpness = 1;
};

// Where each of several consecutive groups starts and, last, where they all end.
using Starts = std::vector<std::uint32_t>;

}  // namespace discern
