#include "core/methods/quadratic/quadratic.hpp"

#include "core/methods/preparation/class_clusters.hpp"
#include "core/methods/preparation/metric.hpp"
#include "core/methods/quadratic/quadratic_model.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

constexpr std::size_t rows_per_cluster = 12;
// More rows of a class than this hardly change its shape.
constexpr std::size_t most_shape_rows = 1024;

struct Cluster {
  std::size_t class_index;
  Row mean;
  Matrix scatter;
  float rows;    // those behind the scatter
  float weight;  // of all the examples that they stand for
};

std::vector<Cluster> clusters_of(const TrainingSet& set, const Metric& metric,
                                 const Settings& settings, const Stop& stop) {
  std::mt19937 random(settings.as<unsigned>(param::seed));
  std::vector<Cluster> clusters;
  for (Rows& rows : set.rows_by_class()) {
    const std::size_t own = set.classes[rows[0]];
    if (rows.size() > most_shape_rows) rows = sample_of(std::move(rows), most_shape_rows, random);
    const Matrix u = metric.apply(gather_rows(as_matrix(set.x), rows), stop);
    const std::size_t count = std::clamp<std::size_t>(rows.size() / rows_per_cluster, 1,
                                                      settings.as<std::size_t>(param::count));
    std::vector<Rows> groups(count);
    const std::vector<std::int32_t> nearest =
        count == 1 ? std::vector<std::int32_t>(rows.size())
                   : nearest_centres(u, kmeans(u, count, random, stop), stop);
    for (std::uint32_t i = 0; i < rows.size(); ++i) groups[nearest[i]].push_back(i);
    for (const Rows& group : groups) {
      if (group.empty()) continue;
      const Matrix points = gather_rows(u, group);
      const Matrix mean = group_means(points, {}, 1).cast<float>();
      const auto size = static_cast<float>(group.size());
      clusters.push_back(
          {own, mean, scatter(points, mean, {}, {}, stop), size,
           static_cast<float>(set.share_of(own)) * size / static_cast<float>(rows.size())});
    }
  }
  return clusters;
}

// The variance of a typical feature within a cluster. It is positive even if each is a point.
float pooled_variance(const std::vector<Cluster>& clusters, const Metric& metric) {
  float squares = 0;
  float values = 0;
  for (const Cluster& cluster : clusters) {
    squares += cluster.scatter.trace();
    values += cluster.rows * static_cast<float>(cluster.mean.size());
  }
  return std::max(squares / values, 0.01F * metric.within_variance());
}

// Each covariance is shrunk towards a sphere, which counts as d + 2 examples for d features.
CalibratedModel fit_quadratic(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const std::vector<Cluster> clusters = clusters_of(set, metric, settings, stop);
  const auto width = static_cast<Index>(set.width());
  const auto prior_rows = static_cast<float>(width + 2);
  const float variance = pooled_variance(clusters, metric);

  QuadraticModel::Spec spec{{}, {}, Starts(set.class_count() + 1)};
  ExactMatrix planes(static_cast<Index>(clusters.size()) * width, width + 1);
  for (const Cluster& cluster : clusters) {
    stop.check();
    Matrix covariance = cluster.scatter / variance;
    // The floor keeps a thin cluster of very many rows within reach of single precision.
    covariance.diagonal().array() += std::max(prior_rows, 1e-5F * covariance.trace());
    const Matrix axes = whitener(covariance / (cluster.rows - 1 + prior_rows));
    auto own = planes.middleRows(static_cast<Index>(spec.peaks.size()) * width, width);
    own.leftCols(width) = (axes / std::sqrt(variance)).cast<double>();
    own.col(width) = -own.leftCols(width) * cluster.mean.cast<double>().transpose();
    spec.peaks.push_back(std::log(cluster.weight) + axes.diagonal().array().log().sum());
    spec.starts[cluster.class_index + 1] = static_cast<std::uint32_t>(spec.peaks.size());
  }
  spec.planes = metric.fold_into(planes);
  return {std::make_shared<QuadraticModel>(std::move(spec))};
}

double quadratic_weights(const Shape& shape, const Settings& settings) {
  const auto width = static_cast<double>(shape.features);
  return settings[param::count] * static_cast<double>(shape.classes) * width * width;
}

double quadratic_work(const Shape& shape, const Settings& settings) {
  const auto width = static_cast<double>(shape.features);
  return 2 * metric_work(shape, settings) + clustering_work(shape, settings[param::count]) +
         quadratic_weights(shape, settings) * (20 + 0.3 * width);
}

}  // namespace

bool quadratic_suits(const Shape& shape, const Settings& settings) {
  constexpr double most_weights = 1 << 17;
  constexpr std::size_t most_features_per_row = 5;  // beyond, a class is little but the sphere
  return quadratic_weights(shape, settings) <= most_weights &&
         shape.features * shape.classes <= most_features_per_row * shape.examples &&
         (settings[param::count] == 1 || shape.examples >= 2 * rows_per_cluster * shape.classes);
}

constinit const Method quadratic_method{
    .name = "quadratic", .candidates = nullptr, .fit = fit_quadratic, .work = quadratic_work};

}  // namespace discern
