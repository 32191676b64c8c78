#include "core/methods/catalogue.hpp"
#include "core/methods/linear/linear_solver.hpp"
#include "core/methods/planes/plane_family.hpp"
#include "core/methods/planes/plane_model.hpp"

namespace discern {
namespace {

// One function for each class, fitted together.
CalibratedModel fit_linear(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const LinearSolver solver(settings, metric, stop);
  const Matrix x = metric.apply(as_matrix(set.x), stop, 1);
  const auto classes = static_cast<Index>(set.class_count());
  ExactMatrix planes = solver.solve({x, set.classes, set.weights, classes}).cast<double>();
  if (classes == 2) {  // the one function found is d_0 - d_1
    planes = (planes.replicate(2, 1) / 2).eval();
    planes.row(1) *= -1;
  }
  PlaneModel::Spec spec;
  spec.planes = metric.fold_into(planes);
  spec.starts = one_each(set.class_count());
  return {std::make_shared<PlaneModel>(std::move(spec)), solver.sharpness()};
}

Candidates linear_candidates(const Settings& settings, const Shape& /*shape*/) {
  return LinearSolver::candidates(linear_method, settings);
}

double linear_work(const Shape& shape, const Settings& settings) {
  return metric_work(shape, settings) + LinearSolver::work(shape, settings);
}

}  // namespace

constinit const Method linear_method{.name = "linear",
                                     .parameters = LinearSolver::parameters,
                                     .candidates = linear_candidates,
                                     .fit = fit_linear,
                                     .work = linear_work,
                                     .planes = &one_plane_per_class};

}  // namespace discern
