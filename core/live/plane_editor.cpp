#include "core/live/plane_editor.hpp"

#include "core/methods/linear/correction.hpp"
#include "core/methods/planes/by_hand.hpp"
#include "core/methods/signs/sign_table.hpp"

namespace discern {
namespace {

constexpr std::size_t most_step_work = 100'000;

}  // namespace

Plane PlaneEditor::place(Dataset& dataset, std::span<const Label> labels, std::size_t index,
                         std::size_t width) const {
  classifier_.check_width(width);
  limits::check(0, width, 0);
  return place_plane(dataset, *classifier_.method().planes, labels, index);
}

void PlaneEditor::set_plane(std::span<const Label> labels, std::size_t index,
                            std::span<const Real> weights) {
  check_features(weights);
  if (weights.size() < 2) fail("a plane needs a weight for each feature, then a bias");
  Dataset edited = classifier_.examples();
  Plane plane = place(edited, labels, index, weights.size() - 1);
  plane.weights.assign(weights.begin(), weights.end());
  install(std::move(edited), {plane});
}

void PlaneEditor::set_prototype(const Label& label, std::size_t index,
                                std::span<const Real> features) {
  check_features(features);
  Dataset edited = classifier_.examples();
  Plane plane = place(edited, {&label, 1}, index, features.size());
  plane.prototype.assign(features.begin(), features.end());
  install(std::move(edited), {plane});
}

void PlaneEditor::set_code(const Label& label, const Code& code) {
  Dataset edited = classifier_.examples();
  check_code(edited.classes(), label, code);
  edited.set_code(edited.declare(label), code);
  edited.drop_empty_classes();  // they stood for the default table
  install(std::move(edited), {});
}

void PlaneEditor::clear_codes() {
  Dataset edited = classifier_.examples();
  for (std::size_t c = 0; c < edited.classes().size(); ++c) edited.set_code(c, {});
  install(std::move(edited), {});
}

std::optional<ExampleId> PlaneEditor::step() {
  const Dataset& dataset = classifier_.examples();
  const Shape shape = shape_of(dataset);
  if (shape.classes < 2) fail("'step' needs examples of at least two classes");
  if (shape.examples * shape.features * shape.classes > most_step_work) {
    fail("'step' is for small sets; send 'rule perceptron' to train on this one");
  }
  const std::optional<Correction> correction =
      perceptron_step(classifier_.model().get(), dataset, next_step_);
  if (!correction) return std::nullopt;
  install(dataset, correction->planes);
  next_step_ = correction->example + 1;
  return correction->example;
}

void PlaneEditor::install(Dataset dataset, const std::vector<Plane>& planes) {
  Lesson lesson{.method = std::string(classifier_.method().name), .examples = std::move(dataset)};
  const TrainedModel* previous = classifier_.model().get();
  if (previous != nullptr || !planes.empty()) {
    TrainedModel model = with_planes(previous, planes, classifier_.method(),
                                     lesson.examples.classes(), classifier_.settings());
    // Learnt planes were fitted to another table of codes, and stay stale.
    if (!model.is_learnt) {
      model.provenance = classifier_.provenance();
      model.provenance.revision = lesson.examples.revision();
    }
    lesson.model = std::make_shared<const TrainedModel>(std::move(model));
  }
  classifier_.store().set_model(lesson);
}

}  // namespace discern
