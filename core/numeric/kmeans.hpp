#pragma once

#include <random>

#include "core/numeric/algebra.hpp"

namespace discern {

// The centres of `count` clusters, or fewer if there are fewer distinct rows.
Matrix kmeans(Matrix x, std::size_t count, std::mt19937& random, const Stop& stop);

// Lloyd's rounds, until no row changes its cluster. Returns the cluster of each row.
std::vector<std::int32_t> move_centres(const MatrixRef& x, Matrix& centres, int most_rounds,
                                       const Stop& stop);

// For each row of x, the index of the nearest row of `centres`.
std::vector<std::int32_t> nearest_centres(const MatrixRef& x, const MatrixRef& centres,
                                          const Stop& stop);

}  // namespace discern
