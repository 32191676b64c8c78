#include "core/live/classifier.hpp"

namespace discern {
namespace {

constexpr double take_gap_ms = 250;

}  // namespace

LoadTimeLesson* Classifier::load_time_lesson_at(double now_ms) {
  if (now_ms > 0) end_load_time_lesson();
  if (std::exchange(expects_load_time_lesson_, false) && examples_.size() > 0) {
    load_time_lesson_.emplace(examples_);
    load_time_lesson_differs_ = false;
  }
  return load_time_lesson_ ? &*load_time_lesson_ : nullptr;
}

void Classifier::apply_load_time_lesson(double now_ms) {
  if (now_ms > 0) return end_load_time_lesson();
  if (!std::exchange(load_time_lesson_changed_, false) || !load_time_lesson_) return;
  std::optional<Examples> result = load_time_lesson_->result();
  const bool differed = std::exchange(load_time_lesson_differs_, result.has_value());
  if (!result && !differed) return;
  if (!differed) remember(false);
  install(result.value_or(load_time_lesson_->saved()), machine());
  ++edits_;
  fall_behind();
}

void Classifier::end_load_time_lesson() {
  expects_load_time_lesson_ = false;
  if (!load_time_lesson_) return;
  apply_load_time_lesson();
  workers::dispose(std::exchange(load_time_lesson_, std::nullopt));
}

std::size_t Classifier::count_of(const Label& label) {
  const Examples& taught = load_time_lesson_ ? load_time_lesson_->draft() : examples_;
  const std::optional<std::size_t> index = taught.classes().find(label);
  return index ? taught.count(*index) : 0;
}

// A learnt machine can be learnt again, but one made by hand has to be kept.
void Classifier::remember(bool with_machine) {
  Step step{examples_, {}};
  if (with_machine || (machine() && machine()->by_hand))
    step.learnt = {machine(), {}, behind_ || trainer_.is_learning()};
  history_.remember(std::move(step));
  take_in_step_.reset();
  by_hand_in_step_ = false;
}

ExampleId Classifier::add_to_take(const Label& label, std::span<const Real> features,
                                  std::optional<ExampleId> take, double now_ms) {
  if (LoadTimeLesson* lesson = load_time_lesson_at(now_ms)) {
    const ExampleId id = lesson->add(label, features, take);
    load_time_lesson_changed_ = true;
    return id;
  }
  check_width(features.size());
  Examples edited = examples_;
  const ExampleId id = edited.add(label, features, take, origin_at(now_ms));
  check_class_limit(edited);
  if (!take || take != take_in_step_) {
    remember(false);
    history_.past.back().precedes_take = true;
  }
  take_in_step_ = take.value_or(id);
  install(std::move(edited), machine());
  ++edits_;
  fall_behind();
  return id;
}

ExampleId Classifier::add(const Label& label, std::span<const Real> features, double now_ms) {
  check_features(features);
  std::optional<ExampleId> take;
  if (last_add_ && last_add_->label == label && now_ms - last_add_->ms < take_gap_ms)
    take = last_add_->take;
  const ExampleId id = add_to_take(label, features, take, now_ms);
  last_add_ = {label, take.value_or(id), now_ms};
  return id;
}

void Classifier::append(const Table& table, double now_ms) {
  if (LoadTimeLesson* lesson = load_time_lesson_at(now_ms)) {
    lesson->append(table);
    load_time_lesson_changed_ = true;
    return;
  }
  check_width(table.width());
  edit([&](Examples& examples) { examples.append(table, origin_at(now_ms)); });
}

std::optional<Classifier::Take> Classifier::record(const Label& label, std::size_t limit) {
  std::optional<Take> ended = stop();
  recording_ = {label, 0, limit};
  return ended;
}

std::optional<Classifier::Take> Classifier::stop() {
  std::optional<Take> ended = std::exchange(recording_, std::nullopt);
  if (ended && behind_) fall_behind();
  return ended;
}

Classifier::Take Classifier::add_to_recording(std::span<const Real> features, double now_ms) {
  Take& take = recording_.value();
  const ExampleId id = add_to_take(take.label, features, take.first, now_ms);
  take.first = take.first.value_or(id);
  return ++take.count == take.limit ? stop().value() : take;
}

void Classifier::edit(const std::function<void(Examples&)>& change) {
  Examples edited = load_time_lesson_ ? load_time_lesson_->draft() : examples_;
  change(edited);
  if (load_time_lesson_) {
    load_time_lesson_->draft() = std::move(edited);
    load_time_lesson_changed_ = true;
    return;
  }
  check_class_limit(edited);
  remember(false);
  install(std::move(edited), machine());
  ++edits_;
  fall_behind();
}

void Classifier::relabel(const Label& old_label, const Label& new_label) {
  edit([&](Examples& examples) { examples.relabel(old_label, new_label); });
  if (recording_ && recording_->label == old_label) recording_->label = new_label;
}

// A recording goes on, as a new take.
void Classifier::close_takes() {
  last_add_.reset();
  take_in_step_.reset();
  by_hand_in_step_ = false;
  if (recording_) recording_ = {recording_->label, 0, recording_->limit};
}

void Classifier::start_over(Examples examples, MachinePtr machine) {
  check_class_limit(examples, true);
  end_load_time_lesson();
  examples.count_on_from(examples_);
  if (examples_.classes().size() > 0 || examples.classes().size() > 0) {
    remember(true);
    history_.past.back().learnt->sent = configuration_.sent();
    ++edits_;
  }
  trainer_.cancel();
  close_takes();
  steadier_ = {};
  install(std::move(examples), std::move(machine));
}

void Classifier::replace(const Table& table, Origin origin) {
  end_load_time_lesson();
  Examples edited = examples_;
  edited.clear();
  edited.append(table, origin);
  start_over(std::move(edited), nullptr);
  fall_behind();
}

void Classifier::travel(std::deque<Step>& from, std::deque<Step>& to) {
  Step step = std::move(from.back());
  from.pop_back();
  to.push_back({examples_, {}});
  step.examples.count_on_from(examples_);
  close_takes();
  ++edits_;
  if (!step.learnt) {
    install(std::move(step.examples), machine());
    fall_behind();
    return;
  }
  to.back().learnt = {machine(), {}, behind_ || trainer_.is_learning()};
  if (step.learnt->sent) {
    to.back().learnt->sent = configuration_.sent();
    configuration_.replace_sent(std::move(*step.learnt->sent));
  }
  trainer_.cancel();
  steadier_ = {};
  install(std::move(step.examples), std::move(step.learnt->machine));
  behind_ = training_due_ = false;
  if (step.learnt->behind || !machine()) fall_behind();
  apply_settings();
}

void Classifier::undo() {
  end_load_time_lesson();
  if (history_.past.empty()) fail("there is nothing to undo");
  travel(history_.past, history_.future);
}

void Classifier::redo() {
  end_load_time_lesson();
  if (history_.future.empty()) fail("there is nothing to redo");
  travel(history_.future, history_.past);
}

}  // namespace discern
