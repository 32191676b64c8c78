#pragma once

#include "core/methods/preparation/metric.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {

// The same distances as `metric`, turned so that the search's boxes fit the examples tightly.
inline Metric search_space(const TrainingSet& set, const Metric& metric, const Stop& stop) {
  if (set.size() < 1024 || set.width() < 4 || set.width() > 128) return metric;
  const Rows rows = thinned(first_rows(set.size()), 1024);
  const Matrix sample = metric.apply(gather_rows(as_matrix(set.x), rows), stop);
  const Matrix mean = group_means(sample, {}, 1).cast<float>();
  return metric.then(principal_axes(scatter(sample, mean, {}, {}, stop)));
}

}  // namespace discern
