#pragma once

#include <random>

#include "core/methods/preparation/training_set.hpp"
#include "core/numeric/kmeans.hpp"

namespace discern {

// The clusters within each class.
struct Clusters {
  Matrix centres;                     // class by class
  std::vector<std::uint32_t> starts;  // of each class's centres, and their end
  std::vector<std::int32_t> classes;  // for each centre
};

// k-means in each class, on `x`, the set's rows in some metric. A class gets fewer than `count`
// centres if it has fewer distinct examples.
Clusters cluster_classes(const MatrixRef& x, const TrainingSet& set, std::size_t count,
                         std::mt19937& random, const Stop& stop);

// The rough cost of cluster_classes(), in nanoseconds.
double clustering_work(const Shape& shape, double count);

}  // namespace discern
