#pragma once

#include <random>

#include "core/methods/linear/linear_loss.hpp"

namespace discern {

// The weight of the rows that `planes`, one for each function, gets wrong or leaves undecided.
float weighted_errors(const LinearProblem& problem, const Matrix& planes, const Stop& stop);

// The fixed-increment rule. Returns the planes with the fewest errors after any of its passes.
Matrix train_perceptron(const LinearProblem& problem, std::size_t most_passes, std::mt19937& random,
                        const Stop& stop);

}  // namespace discern
