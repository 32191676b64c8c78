#include "core/methods/catalogue.hpp"
#include "core/methods/linear/linear_solver.hpp"
#include "core/methods/planes/plane_family.hpp"
#include "core/methods/signs/sign_table.hpp"
#include "core/methods/signs/signs_model.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

// Each function learns the split that its column of the table describes.
CalibratedModel fit_signs(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const LinearSolver solver(settings, metric, stop);
  const Matrix x = metric.apply(as_matrix(set.x), stop, 1);
  SignsModel::Spec spec;
  spec.codes = sign_table(set.codes);
  spec.planes = metric.fold_into(solver.split(x, set, spec.codes).cast<double>());
  spec.indices = first_rows(spec.codes.columns);
  return {std::make_shared<SignsModel>(std::move(spec)), solver.sharpness()};
}

// A column that has no plane yet is left out. A plane that has no column is kept, but not heeded.
ModelPtr assemble_signs(PlaneParts parts) {
  std::sort(parts.planes.begin(), parts.planes.end(),
            [](const Plane& a, const Plane& b) { return a.first < b.first; });
  const Grid<std::int8_t> table = sign_table(codes_of(parts.classes));
  SignsModel::Spec spec;
  spec.codes = Grid<std::int8_t>(table.rows(), parts.planes.size());
  for (const Plane& plane : parts.planes) {
    for (std::size_t c = 0; c < table.rows() && plane.first < table.columns; ++c) {
      spec.codes.row(c)[spec.indices.size()] = table.row(c)[plane.first];
    }
    spec.planes.add_row(plane.weights);
    spec.indices.push_back(static_cast<std::uint32_t>(plane.first));
  }
  return std::make_shared<SignsModel>(std::move(spec));
}

// In the default table each function has a class, which goes by its number if it is new.
void declare_default_classes(Dataset& dataset, std::size_t index) {
  if (index >= limits::classes) fail("there is no function ", index, "; the limit is 1000");
  const std::vector<Code> codes = codes_of(dataset.classes());
  if (!std::ranges::all_of(codes, &Code::empty)) return;
  for (std::size_t number = codes.size(); dataset.classes().size() <= index; ++number) {
    dataset.declare(static_cast<Real>(number));
  }
}

Candidates signs_candidates(const Settings& settings, const Shape& /*shape*/) {
  return LinearSolver::candidates(signs_method, settings);
}

double signs_work(const Shape& shape, const Settings& settings) {
  return metric_work(shape, settings) +
         static_cast<double>(shape.classes) *
             LinearSolver::work({shape.examples, shape.features, 2}, settings);
}

constexpr PlaneFamily signs_planes{PlaneForm::index, planes_of<SignsModel>, assemble_signs,
                                   declare_default_classes};

}  // namespace

constinit const Method signs_method{.name = "signs",
                                    .parameters = LinearSolver::parameters,
                                    .candidates = signs_candidates,
                                    .fit = fit_signs,
                                    .work = signs_work,
                                    .planes = &signs_planes};

}  // namespace discern
