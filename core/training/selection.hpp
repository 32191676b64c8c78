#pragma once

#include "core/methods/method.hpp"
#include "core/numeric/sampling.hpp"
#include "core/training/calibration.hpp"

namespace discern {

// How a candidate did in cross-validation.
struct Validation {
  HeldOut held_out;    // calibrated
  double penalty = 0;  // added to its Brier score
  double cost = 0;     // the functions that it evaluates for a held-out example
};

// A huge set is tried out on a share of each class, but never on less than a handful.
Rows validation_rows(const TrainingSet& set, const Rows& kept);

// A trial for each candidate, all on the same folds.
std::vector<Validation> cross_validate(const TrainingSet& set, const Candidates& candidates,
                                       const Stop& stop);

// Up to `count` candidates: the best by Brier score, then each time the one that most improves the
// mean of those so far. Of equals, the earlier wins.
std::vector<std::size_t> best_few(const std::vector<Validation>& validations, std::size_t count,
                                  const Stop& stop);

inline constexpr std::size_t fold_count = 4;

}  // namespace discern
