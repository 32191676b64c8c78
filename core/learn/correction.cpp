#include "core/learn/correction.hpp"

#include <numeric>

#include "core/learn/by_hand.hpp"

namespace discern {

std::optional<Correction> perceptron_step(const Machine* machine, const Examples& examples,
                                          ExampleId from) {
  std::vector<Plane> planes;
  for (std::size_t c = 0; c < examples.classes().size(); ++c) {
    planes.push_back({c, 0, std::vector<double>(examples.width() + 1)});
  }
  if (machine != nullptr) {
    for (Plane& plane : textbook_planes(*machine, PlaneForm::label, examples.classes())) {
      planes[plane.first] = std::move(plane);
    }
  }

  std::optional<Example> wrong;
  std::size_t winner = 0;
  examples.for_each([&](const Example& example) {
    if (wrong && (wrong->id >= from || example.id < from)) return;
    const auto value = [&](const Plane& plane) {
      return std::inner_product(example.features.begin(), example.features.end(),
                                plane.weights.begin(), plane.weights.back());
    };
    double largest = value(planes[example.class_index]);
    for (const Plane& plane : planes) {
      if (plane.first == example.class_index || value(plane) < largest) continue;
      largest = value(plane);
      winner = plane.first;
      wrong = example;
    }
  });
  if (!wrong) return std::nullopt;

  for (std::size_t f = 0; f <= examples.width(); ++f) {
    const double value = f < examples.width() ? wrong->features[f] : 1;
    planes[wrong->class_index].weights[f] += value;
    planes[winner].weights[f] -= value;
  }
  return Correction{wrong->id, std::move(planes)};
}

}  // namespace discern
