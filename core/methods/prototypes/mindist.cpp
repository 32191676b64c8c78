#include "core/methods/catalogue.hpp"
#include "core/methods/planes/plane_family.hpp"
#include "core/methods/planes/plane_model.hpp"
#include "core/methods/preparation/metric.hpp"

namespace discern {
namespace {

// The nearest mean is the largest of d_i(x) = 2 x·z_i - z_i·z_i.
CalibratedModel fit_mindist(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const Matrix means = group_means(as_matrix(set.x), set.classes, set.class_count()).cast<float>();
  PlaneModel::Spec spec;
  spec.planes = metric.fold_into(planes_of_prototypes(metric.apply(means, stop).cast<double>()));
  spec.prototypes = to_grid<double>(means.cast<double>());
  spec.starts = one_each(set.class_count());
  spec.plain_prototypes = settings.as<Scale>(param::scale) == Scale::off;
  // As sharp as it would be if the classes were round and Gaussian.
  return {std::make_shared<PlaneModel>(std::move(spec)), 0.5F / metric.within_variance()};
}

Candidates mindist_candidates(const Settings& settings, const Shape& /*shape*/) {
  return each_scale(mindist_method, settings);
}

}  // namespace

constinit const Method mindist_method{.name = "mindist",
                                      .candidates = mindist_candidates,
                                      .fit = fit_mindist,
                                      .work = metric_work,
                                      .planes = &one_plane_per_class};

}  // namespace discern
