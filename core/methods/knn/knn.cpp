#include "core/methods/catalogue.hpp"
#include "core/methods/knn/knn_model.hpp"
#include "core/methods/preparation/metric.hpp"
#include "core/methods/preparation/search_space.hpp"

namespace discern {
namespace {

static_assert(param::k.most <= KnnModel::most_neighbours);

CalibratedModel fit_knn(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  // Any vote has the same result, so a corpus of one class need not be searched or stored again.
  if (set.class_count() == 1 && set.size() > simd::few_points) {
    return fit_knn(TrainingSet(set, thinned(first_rows(set.size()), simd::points_per_leaf), stop),
                   settings, stop);
  }
  const Metric metric = search_space(set, metric_of(set, settings, stop), stop);
  Matrix points = metric.apply(as_matrix(set.x), stop);
  if (const auto pull = static_cast<float>(settings[param::pull]); pull > 0) {
    const Matrix means = group_means(points, set.classes, set.class_count()).cast<float>();
    for (Index i = 0; i < points.rows(); ++i) {
      points.row(i) += pull * (means.row(set.classes[i]) - points.row(i));
    }
  }
  Neighbours neighbours(std::span(points.data(), points.size()), set.classes, stop);
  return {std::make_shared<KnnModel>(Transform(metric.transform()), std::move(neighbours),
                                     settings.as<std::size_t>(param::k), set.class_weights),
          2};
}

Candidates knn_candidates(const Settings& settings, const Shape& shape) {
  // Whoever names k or the scale expects the textbook method.
  const bool textbook = !settings.is_auto(param::k) || !settings.is_auto(param::scale);
  std::vector<double> ks;
  for (const std::size_t k : {1, 4, 12, 36}) {
    if (k == 1 || k * shape.classes <= shape.examples) ks.push_back(static_cast<double>(k));
  }
  return vary(vary(each_scale(knn_method, settings), param::k, ks), param::pull,
              textbook ? std::vector{0.0} : std::vector{0.0, 0.5});
}

double knn_work(const Shape& shape, const Settings& settings) {
  return 2.5 * metric_work(shape, settings);
}

constexpr std::array knn_parameters{&param::k, &param::pull};

}  // namespace

constinit const Method knn_method{.name = "knn",
                                  .parameters = knn_parameters,
                                  .candidates = knn_candidates,
                                  .fit = fit_knn,
                                  .work = knn_work};

}  // namespace discern
