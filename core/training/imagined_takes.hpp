#pragma once

#include <random>

#include "core/methods/preparation/training_set.hpp"
#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {

// A lone class has no other take to hold out, and its own frames would make any model look perfect.
// So it is validated on its rows, moved as another take might be.
class ImaginedTakes {
 public:
  explicit ImaginedTakes(const TrainingSet& set);

  // Adds a new offset to a row of this class, unless the class is not lone.
  template <class Number>
  void move(std::size_t class_index, std::span<Number> row) {
    if (!set_.is_lone[class_index] || set_.class_count() == 1) return;
    const Row shift = offset(static_cast<Index>(class_index));
    for (std::size_t f = 0; f < row.size(); ++f) row[f] += shift[static_cast<Index>(f)];
  }

 private:
  Row offset(Index class_index);

  const TrainingSet& set_;
  Rows varied_rows_;  // those of the classes that are not lone
  Matrix means_;
  Row deviations_;
  std::mt19937 random_;
};

}  // namespace discern
