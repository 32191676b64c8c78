// Finds groups among examples, without looking at their labels.
#pragma once

#include <cstdint>

#include "core/base/grid.hpp"
#include "core/base/real.hpp"
#include "core/base/stop.hpp"

namespace discern {

struct ClusterOptions {
  std::size_t count = 1;
  bool standardises = true;  // the features are z-scored first
  bool whitens = true;       // and the metric is then learnt along with the clusters
  unsigned seed = 1;
};

// The cluster of each row. None is empty, copies share theirs, and they are numbered in order of
// their first rows. Throws an Error if there are fewer distinct rows than clusters.
std::vector<std::int32_t> find_clusters(const Grid<Real>& rows, const ClusterOptions& options,
                                        const Stop& stop);

// The rough cost of that, in nanoseconds.
double clustering_work(std::size_t rows, std::size_t width, std::size_t count);

}  // namespace discern
