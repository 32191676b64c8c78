#include "core/methods/preparation/class_clusters.hpp"

#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

// More rows than this for each centre hardly move the centres.
constexpr std::size_t rows_per_centre = 64;

}  // namespace

Clusters cluster_classes(const MatrixRef& x, const TrainingSet& set, std::size_t count,
                         std::mt19937& random, const Stop& stop) {
  Clusters clusters{{}, {0}, {}};
  Grid<float> centres(0, x.cols());
  for (std::vector<std::uint32_t>& rows : set.rows_by_class()) {
    const std::int32_t own_class = set.classes[rows[0]];
    if (count > 1)
      rows =
          sample_of(std::move(rows), std::max<std::size_t>(512, rows_per_centre * count), random);
    const Matrix own =
        rows.size() == 1 ? gather_rows(x, rows) : kmeans(gather_rows(x, rows), count, random, stop);
    centres.values.insert(centres.values.end(), own.data(), own.data() + own.size());
    clusters.starts.push_back(static_cast<std::uint32_t>(centres.rows()));
    clusters.classes.resize(centres.rows(), own_class);
  }
  clusters.centres = as_matrix(centres);
  return clusters;
}

double clustering_work(const Shape& shape, double count) {
  const auto rows = static_cast<double>(shape.examples);
  const double each = std::min(count, rows / static_cast<double>(shape.classes));
  return 3000 + static_cast<double>(shape.classes) * (1000 + 1000 * each) +
         rows * (200 + each * (20 + static_cast<double>(shape.features)));
}

}  // namespace discern
