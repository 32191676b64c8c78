#include "core/live/classifier.hpp"

#include <utility>

#include "core/learn/by_hand.hpp"
#include "core/learn/sign_table.hpp"

namespace discern {
namespace {

constexpr double take_gap_ms = 250;
constexpr std::size_t most_waiting_evaluations = 16;
constexpr std::size_t most_step_work = 100'000;

}  // namespace

Classifier::Classifier(const Method& method) : method_(method), trainer_(method) {
  workers::start();
}

Classifier::~Classifier() {
  workers::dispose(std::tuple(std::move(examples_), std::move(decider_), std::move(evaluations_)));
}

std::vector<const Parameter*> Classifier::parameters() const {
  std::vector<const Parameter*> all(method_.parameters.begin(), method_.parameters.end());
  all.insert(all.end(), param::learning.begin(), param::learning.end());
  all.insert(all.end(), param::behaviour.begin(), param::behaviour.end());
  return all;
}

void Classifier::set(const Parameter& parameter, double value) {
  const bool changed = settings_[parameter] != value;
  settings_.set(parameter, value);
  caution_ = {settings_[param::strict] != 0};
  const bool shapes_model = find_parameter(param::behaviour, parameter.name) == nullptr;
  if (changed && (shapes_model || &parameter == &param::autotrain)) {
    training_due_ = settings_[param::autotrain] != 0;
  }
}

void Classifier::check_width(std::size_t width) const {
  if (examples_.size() > 0) {
    if (width != examples_.width()) fail_width(width, examples_.width(), "examples");
  } else if (machine() && width != decider_.width()) {
    fail_width(width, decider_.width(), "planes");
  }
}

void Classifier::check_class_limit(const Examples& examples) const {
  if (examples.classes().size() > method_.most_classes) {
    fail("too many classes; the limit for this method is ", method_.most_classes);
  }
}

void Classifier::commit(Examples examples) {
  check_class_limit(examples);
  const bool same_classes = examples.shared_classes() == examples_.shared_classes();
  examples_ = std::move(examples);
  if (!same_classes) install(machine());
  training_due_ = settings_[param::autotrain] != 0;
}

void Classifier::start_over(Examples examples) {
  Examples old = examples_;
  commit(std::move(examples));
  workers::dispose(std::move(old));
  trainer_.cancel();
  open_take_.reset();
}

void Classifier::install(MachinePtr machine) {
  Decider old = std::exchange(decider_, Decider(std::move(machine), examples_.classes()));
  if (old.machine() && old.machine() != decider_.machine()) workers::dispose(std::move(old));
}

ExampleId Classifier::add(const Label& label, std::span<const Real> features, double now_ms) {
  check_width(features.size());
  const std::optional<std::size_t> known = examples_.classes().find(label);
  std::optional<ExampleId> take;
  if (known && open_take_ && open_take_->key == examples_.classes()[*known].key &&
      now_ms - open_take_->last_ms < take_gap_ms) {
    take = open_take_->take;
  }
  Examples edited = examples_;
  const ExampleId id = edited.add(label, features, take);
  commit(std::move(edited));
  const Classes& classes = examples_.classes();
  open_take_ = {classes[known.value_or(classes.size() - 1)].key, take.value_or(id), now_ms};
  return id;
}

void Classifier::replace(const Table& table) {
  Examples edited = examples_;
  edited.clear();
  edited.append(table);
  start_over(std::move(edited));
}

void Classifier::clear() { replace(Table()); }

void Classifier::set_plane(std::span<const Label> labels, std::size_t index,
                           std::span<const Real> weights) {
  check_features(weights);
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
  check_width(features.size());
  limits::check(0, features.size(), 0);
  Examples edited = examples_;
  Plane plane = place_plane(edited, method_, {&label, 1}, index);
  plane.prototype.assign(features.begin(), features.end());
  install_by_hand(std::move(edited), {plane});
}

void Classifier::set_code(const Label& label, const Code& code) {
  check_code(examples_.classes(), label, code);
  Examples edited = examples_;
  edited.set_code(edited.declare(label), code);
  edited.drop_empty_classes();  // they stood for the default table
  change_table(std::move(edited));
}

void Classifier::clear_codes() {
  Examples edited = examples_;
  for (std::size_t c = 0; c < edited.classes().size(); ++c) edited.set_code(c, {});
  change_table(std::move(edited));
}

// Planes set by hand stand. Learnt ones were fitted to the old table, and are learnt again.
void Classifier::change_table(Examples examples) {
  if (machine()) {
    install_by_hand(std::move(examples), {});
  } else {
    commit(std::move(examples));
    trainer_.cancel();
  }
  training_due_ = settings_[param::autotrain] != 0 && !(machine() && machine()->by_hand);
}

std::optional<ExampleId> Classifier::step() {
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
  auto edited = std::make_shared<const Machine>(
      with_planes(machine().get(), planes, method_, examples.classes(), settings_));
  examples_ = std::move(examples);
  trainer_.cancel();
  training_due_ = false;
  install(std::move(edited));
}

void Classifier::train() { training_due_ = true; }

void Classifier::evaluate(Table table) {
  const std::size_t width = examples_.size() > 0 ? examples_.width() : decider_.width();
  if (width > 0 && table.width() != width) {
    fail("the file to test on has ", table.width(), " features, but the examples have ", width);
  }
  if (!machine() && !(examples_.size() > 0 && (training_due_ || trainer_.busy()))) {
    fail("there is no model to evaluate; add examples and train first");
  }
  if (evaluations_.size() == most_waiting_evaluations) fail("too many evaluations are waiting");
  evaluations_.push_back(std::move(table));
}

void Classifier::start_evaluation() {
  if (evaluation_.active() || evaluations_.empty()) return;
  auto table = std::make_shared<const Table>(std::move(evaluations_.front()));
  evaluations_.pop_front();
  evaluation_ = Job<Report>([table, machine = machine(), classes = examples_.shared_classes(),
                             caution = caution_](const Stop& stop) {
    if (!machine || machine->centre.size() != table->width()) {
      fail("the examples were replaced before the evaluation could start");
    }
    return test_on(*table, machine, *classes, caution, stop);
  });
}

bool Classifier::busy() const {
  return training_due_ || trainer_.busy() || evaluation_.active() || !evaluations_.empty();
}

std::optional<Classifier::News> Classifier::poll() {
  const auto adopt = [this](std::optional<Trainer::Outcome> outcome) {
    if (!outcome) return false;
    examples_.drop_empty_classes();
    install(std::move(outcome->machine));
    return outcome->effort == Effort::full;
  };
  bool trained = adopt(trainer_.collect());
  if (std::exchange(training_due_, false) && examples_.size() > 0) {
    trained =
        adopt(trainer_.request({examples_, settings_, !decider_.knows_all_classes()})) || trained;
  }
  if (trained) return Trained{};
  if (!trainer_.busy()) start_evaluation();
  if (evaluation_.done()) return evaluation_.take();
  return std::nullopt;
}

void Classifier::wait() {
  trainer_.wait();
  evaluation_.wait();
}

}  // namespace discern
