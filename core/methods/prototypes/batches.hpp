#pragma once

#include <random>

#include "core/methods/preparation/training_set.hpp"
#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {

// An endless stream of a set's rows, shuffled and a little jittered. Each class turns up as often
// as it weighs.
class Batches {
 public:
  // `u` holds the set's rows in some metric.
  Batches(const Matrix& u, const TrainingSet& set, Index size, float jitter, std::mt19937& random);

  void next();
  [[nodiscard]] const Matrix& rows() const { return rows_; }
  [[nodiscard]] std::span<const std::int32_t> classes() const { return classes_; }

 private:
  void deal();

  const Matrix& u_;
  const TrainingSet& set_;
  std::mt19937& random_;
  std::vector<Rows> members_;       // of each class
  std::vector<std::size_t> dealt_;  // from each class so far
  Rows deck_;
  Row noise_;  // drawn once, and read from random places
  Matrix rows_;
  std::vector<std::int32_t> classes_;
};

}  // namespace discern
