#include "core/learn/by_hand.hpp"
#include "core/learn/correction.hpp"
#include "core/learn/sign_table.hpp"
#include "core/live/classifier.hpp"

namespace discern {
namespace {

constexpr std::size_t most_step_work = 100'000;

}  // namespace

void Classifier::set_plane(std::span<const Label> labels, std::size_t index,
                           std::span<const Real> weights) {
  check_features(weights);
  if (load_time_lesson_) end_load_time_lesson();
  if (weights.size() < 2) fail("a plane needs a weight for each feature, then a bias");
  check_width(weights.size() - 1);
  limits::check(0, weights.size() - 1, 0);
  Examples edited = examples_;
  Plane plane = place_plane(edited, method_, labels, index);
  plane.weights.assign(weights.begin(), weights.end());
  install_by_hand(std::move(edited), {plane});
}

void Classifier::set_prototype(const Label& label, std::size_t index,
                               std::span<const Real> features) {
  check_features(features);
  if (load_time_lesson_) end_load_time_lesson();
  check_width(features.size());
  limits::check(0, features.size(), 0);
  Examples edited = examples_;
  Plane plane = place_plane(edited, method_, {&label, 1}, index);
  plane.prototype.assign(features.begin(), features.end());
  install_by_hand(std::move(edited), {plane});
}

void Classifier::set_code(const Label& label, const Code& code) {
  if (load_time_lesson_) end_load_time_lesson();
  check_code(examples_.classes(), label, code);
  Examples edited = examples_;
  edited.set_code(edited.declare(label), code);
  edited.drop_empty_classes();  // they stood for the default table
  change_table(std::move(edited));
}

void Classifier::clear_codes() {
  if (load_time_lesson_) end_load_time_lesson();
  Examples edited = examples_;
  for (std::size_t c = 0; c < edited.classes().size(); ++c) edited.set_code(c, {});
  change_table(std::move(edited));
}

// Planes set by hand stand. Learnt ones were fitted to the old table, and are learnt again.
void Classifier::change_table(Examples examples) {
  install_by_hand(std::move(examples), {});
  if (!machine() || !machine()->by_hand) fall_behind();
}

std::optional<ExampleId> Classifier::step() {
  if (load_time_lesson_) end_load_time_lesson();
  const Shape shape = shape_of(examples_);
  if (shape.classes < 2) fail("'step' needs examples of at least two classes");
  if (shape.examples * shape.features * shape.classes > most_step_work) {
    fail("'step' is for small sets; send 'rule perceptron' to train on this one");
  }
  const std::optional<Correction> correction =
      perceptron_step(machine().get(), examples_, next_step_);
  if (!correction) return std::nullopt;
  install_by_hand(examples_, correction->planes);
  next_step_ = correction->example + 1;
  return correction->example;
}

void Classifier::install_by_hand(Examples examples, const std::vector<Plane>& planes) {
  check_class_limit(examples);
  MachinePtr edited;
  if (machine() || !planes.empty()) {
    edited = std::make_shared<const Machine>(
        with_planes(machine().get(), planes, method_, examples.classes(), settings()));
  }
  // Dragging a weight sends hundreds of planes, which are undone as one.
  if (!by_hand_in_step_) remember(true);
  by_hand_in_step_ = true;
  trainer_.cancel();
  behind_ = training_due_ = false;
  ++edits_;
  install(std::move(examples), std::move(edited));
  apply_settings();
}

}  // namespace discern
