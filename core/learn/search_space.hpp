#pragma once

#include "core/learn/metric.hpp"

namespace discern {

// The same distances as `metric`, turned so that the search's boxes fit the examples tightly.
inline Metric search_space(const TrainingSet& set, const Metric& metric, const Stop& stop) {
  if (set.size() < 1024 || set.width() < 4 || set.width() > 128) return metric;
  constexpr std::size_t sample_size = 1024;
  std::vector<std::uint32_t> rows(sample_size);
  for (std::size_t i = 0; i < sample_size; ++i) {
    rows[i] = static_cast<std::uint32_t>(i * set.size() / sample_size);
  }
  const Matrix sample = metric.apply(gather_rows(as_matrix(set.x), rows), stop);
  const Matrix mean = group_means(sample, {}, 1).cast<float>();
  return metric.then(principal_axes(scatter(sample, mean, {}, {}, stop)));
}

}  // namespace discern
