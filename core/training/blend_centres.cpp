#include "core/training/blend_centres.hpp"

#include "core/methods/preparation/class_clusters.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

constexpr std::size_t judged_rows = 128;  // of each class
constexpr std::size_t most_places = 8;    // of one class
constexpr std::size_t most_centres = 1024;
// The share of a class's examples that more centres must win back from other classes. Fewer centres
// blend more evenly, so mere overlap should not split a class.
constexpr double least_gain = 0.2;

// Squared, for each row.
Eigen::ArrayXf distances_to_nearest(const Matrix& rows, const Matrix& centres) {
  Eigen::ArrayXf least = Eigen::ArrayXf::Constant(rows.rows(), HUGE_VALF);
  for (Index c = 0; c < centres.rows(); ++c)
    least = least.min((rows.rowwise() - centres.row(c)).rowwise().squaredNorm().array());
  return least;
}

// Gives class `own` more centres, if many of its rows are nearer to those of other classes.
void split_class(std::vector<Matrix>& centres, std::size_t own, const Matrix& rows,
                 std::mt19937& random, const Stop& stop) {
  Eigen::ArrayXf rivals = Eigen::ArrayXf::Constant(rows.rows(), HUGE_VALF);
  for (std::size_t c = 0; c < centres.size(); ++c) {
    stop.check();
    if (c != own) rivals = rivals.min(distances_to_nearest(rows, centres[c]));
  }
  const auto share_lost = [&](const Matrix& tried) {
    return (distances_to_nearest(rows, tried) >= rivals).cast<double>().mean();
  };
  const std::size_t most = std::min(most_places, most_centres / centres.size());
  double lost = share_lost(centres[own]);
  for (auto count = static_cast<std::size_t>(centres[own].rows()) + 1;
       count <= most && lost >= least_gain; ++count) {
    Matrix tried = kmeans(rows, count, random, stop);
    if (const double now = share_lost(tried); now <= lost - least_gain) {
      centres[own] = std::move(tried);
      lost = now;
    }
  }
}

}  // namespace

Blender blender_of(const TrainingSet& set, const Metric& metric, const Stop& stop) {
  const Matrix means = metric.apply(
      group_means(as_matrix(set.x), set.classes, set.class_count()).cast<float>(), stop);
  std::vector<Matrix> centres;
  for (Index c = 0; c < means.rows(); ++c) centres.emplace_back(means.row(c));

  const std::vector<Rows> rows_by_class = set.rows_by_class();
  std::mt19937 random;
  // Twice, because a class's new centres may take rows from one that was judged before it.
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t c = 0; c < centres.size(); ++c) {
      if (set.counts[c] == 1) continue;
      const Rows rows = sample_of(rows_by_class[c], judged_rows, random);
      split_class(centres, c, metric.apply(gather_rows(as_matrix(set.x), rows), stop), random,
                  stop);
    }
  }

  Grid<float> all(0, means.cols());
  std::vector<ClassKey> keys;
  for (std::size_t c = 0; c < centres.size(); ++c) {
    all.values.insert(all.values.end(), centres[c].data(), centres[c].data() + centres[c].size());
    keys.resize(all.rows(), set.keys[c]);
  }
  return {Transform(metric.transform()), std::move(all), std::move(keys)};
}

double blender_work(const Shape& shape) {
  if (shape.examples <= shape.classes) return 0;
  const Shape judged{std::min(shape.examples, judged_rows * shape.classes), shape.features,
                     shape.classes};
  return 2 * clustering_work(judged, most_places) +
         static_cast<double>(judged.examples * shape.classes * (4 + shape.features));
}

}  // namespace discern
