#include "core/methods/linear/correction.hpp"

#include "core/methods/linear/perceptron_rule.hpp"
#include "core/methods/planes/by_hand.hpp"

namespace discern {

std::optional<Correction> perceptron_step(const TrainedModel* trained, const Dataset& examples,
                                          ExampleId from) {
  const auto width = static_cast<Index>(examples.width());
  ExactMatrix planes = ExactMatrix::Zero(static_cast<Index>(examples.classes().size()), width + 1);
  if (trained != nullptr) {
    for (const Plane& plane : textbook_planes(*trained, one_plane_per_class, examples.classes())) {
      std::ranges::copy(plane.weights, planes.row(static_cast<Index>(plane.first)).begin());
    }
  }
  const auto with_bias = [width](const Example& example) {
    Eigen::RowVectorXd x = Eigen::RowVectorXd::Ones(width + 1);
    std::ranges::copy(example.features, x.begin());
    return x;
  };

  std::optional<Example> wrong;
  Index rival = 0;
  examples.for_each([&](const Example& example) {
    if (wrong && (wrong->id >= from || example.id < from)) return;
    const Eigen::RowVectorXd x = with_bias(example);
    const auto value = [&](Index c) { return planes.row(c).dot(x); };
    if (const auto found =
            rival_class(planes.rows(), static_cast<Index>(example.class_index), value)) {
      wrong = example;
      rival = *found;
    }
  });
  if (!wrong) return std::nullopt;

  correct_planes(planes, static_cast<Index>(wrong->class_index), rival, with_bias(*wrong));
  const Grid<double> corrected = to_grid(planes);
  Correction correction{wrong->id, {}};
  for (std::size_t c = 0; c < corrected.rows(); ++c)
    correction.planes.push_back({c, 0, corrected.copy_row(c)});
  return correction;
}

}  // namespace discern
