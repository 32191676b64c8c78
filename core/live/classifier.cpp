// A Classifier's settings and answers, and what its other parts share.
#include "core/live/classifier.hpp"

#include <utility>

namespace discern {

Classifier::Classifier(const Method& method)
    : method_(method), configuration_(method), trainer_(method) {
  workers::start();
}

Classifier::~Classifier() {
  workers::dispose(std::tuple(std::move(examples_), std::move(history_), std::move(decider_),
                              std::move(evaluations_), std::move(load_time_lesson_)));
}

void Classifier::set_flag(const Parameter& parameter, double value) {
  configuration_.set_flag(parameter, value);
  apply_settings();
}

void Classifier::set(const Parameter& parameter, double value) {
  const bool changed = settings()[parameter] != value;
  configuration_.send(parameter, value);
  apply_settings();
  if (!changed) return;
  if (&parameter != &param::monitor) ++setting_changes_;  // the plot sends that one by itself
  if (Configuration::shapes_model(parameter) || (&parameter == &param::autotrain && behind_))
    fall_behind();
}

void Classifier::apply_settings() {
  caution_ = {settings()[param::strict] != 0, static_cast<float>(settings()[param::reject]),
              static_cast<float>(settings()[param::minconfidence])};
  hold_ = settings().as<std::size_t>(param::hold);
  onchange_ = settings()[param::onchange] != 0;
  companions_due_ = machine() && examples_.size() > 0 && !trainer_.busy() &&
                    wanted_companions().lacking_in(*machine()).any();
}

Companions Classifier::wanted_companions() const {
  return {caution_.reject > 0, settings()[param::blend] != 0};
}

void Classifier::check_width(std::size_t width) const {
  if (examples_.size() > 0) {
    if (width != examples_.width()) fail_width(width, examples_.width(), "examples");
  } else if (machine() && width != decider_.width()) {
    fail_width(width, decider_.width(), "planes");
  }
}

// A box retyped to a method with a lower limit keeps all of its classes, but gains none.
void Classifier::check_class_limit(const Examples& examples, bool starts_over) const {
  const std::size_t kept = starts_over ? 0 : examples_.classes().size();
  if (examples.classes().size() > std::max(method_.most_classes, kept)) {
    fail("too many classes; the limit for this method is ", method_.most_classes);
  }
}

// The one place where the examples or the machine change.
void Classifier::install(Examples examples, MachinePtr machine) {
  const bool same_classes = examples.shared_classes() == examples_.shared_classes();
  if (machine && examples.size() > 0 && machine->centre.size() != examples.width())
    machine = nullptr;
  if (!same_classes || machine != decider_.machine()) {
    Decider old = std::exchange(decider_, Decider(std::move(machine), examples.classes()));
    if (old.machine() && old.machine() != decider_.machine()) workers::dispose(std::move(old));
  }
  if (!same_classes) steadier_.renumber(examples_.classes(), examples.classes());
  examples_ = std::move(examples);
}

// A take that is being recorded is one burst, and is learnt when it ends.
void Classifier::fall_behind() {
  behind_ = true;
  training_due_ = training_due_ || (settings()[param::autotrain] != 0 && !recording_);
}

}  // namespace discern
