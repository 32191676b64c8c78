#include "core/live/teaching/dataset_store.hpp"

namespace discern {

void DatasetStore::remember(Scope scope) {
  Step step{dataset_};
  for (const Subscriber* each : subscribers_) {
    if (std::optional<Memento> own = each->memento(scope)) step.mementos.push_back(std::move(*own));
  }
  history_.remember(std::move(step));
  step_take_.reset();
  step_sets_model_ = false;
}

void DatasetStore::commit(Dataset edited, Scope scope, bool is_new_step, const Lesson* brought) {
  for (const Subscriber* each : subscribers_) each->check(edited, scope);
  if (is_new_step) remember(scope);
  dataset_ = std::move(edited);
  for (Subscriber* each : subscribers_) each->on_edit(scope, brought);
}

ExampleId DatasetStore::add(const Label& label, const Input& input, std::optional<ExampleId> take,
                            Origin origin, std::optional<ExampleId> step) {
  if (LoadTimeLesson* lesson = load_time_lesson(origin)) {
    const ExampleId id = lesson->add(label, input, take);
    load_time_changed_ = true;
    return id;
  }
  Dataset edited = dataset_;
  const ExampleId id = edited.add(label, input, take, origin);
  if (!step) step = take;
  commit(std::move(edited), Scope::examples, !step || step != step_take_);
  step_take_ = step.value_or(id);
  return id;
}

void DatasetStore::append(const Table& table, Origin origin) {
  LoadTimeLesson* lesson = load_time_lesson(origin);
  if (lesson == nullptr) {
    return edit([&](Dataset& dataset, const IdLookup&) { dataset.append(table, origin); });
  }
  lesson->append(table);
  load_time_changed_ = true;
}

std::size_t DatasetStore::count(const Label& label) const {
  if (load_time_) return load_time_->count(label);
  const std::optional<std::size_t> index = dataset_.classes().find(label);
  return index ? dataset_.count(*index) : 0;
}

void DatasetStore::edit(const Edit& change) {
  if (!load_time_) return commit(dataset_.after(change), Scope::examples, true);
  load_time_->edit(change);
  load_time_changed_ = true;
}

void DatasetStore::set_model(const Lesson& lesson) {
  if (load_time_) close_load_time_lesson();
  commit(lesson.examples, Scope::model, !step_sets_model_, &lesson);
  step_sets_model_ = true;
}

void DatasetStore::replace(Lesson lesson) {
  close_load_time_lesson();
  lesson.examples.count_on_from(dataset_);
  const bool changes = dataset_.classes().size() > 0 || lesson.examples.classes().size() > 0;
  commit(lesson.examples, Scope::lesson, changes, &lesson);
}

void DatasetStore::travel(std::deque<Step>& from, std::deque<Step>& to) {
  Step step = std::move(from.back());
  from.pop_back();
  to.push_back({dataset_});
  // Each learner leaves behind as much as it is about to get back.
  for (const Subscriber* each : subscribers_) {
    std::optional<Memento> own = each->memento(Scope::lesson);
    const auto back = std::ranges::find(step.mementos, own.value().learner, &Memento::learner);
    if (back == step.mementos.end()) continue;
    if (!back->sent) own->sent.reset();
    to.back().mementos.push_back(std::move(*own));
  }
  step.dataset.count_on_from(dataset_);
  dataset_ = std::move(step.dataset);
  step_take_.reset();
  step_sets_model_ = false;
  for (Subscriber* each : subscribers_) each->on_undo(step.mementos);
}

void DatasetStore::undo() {
  if (load_time_ && load_time_->undo()) {
    load_time_changed_ = true;
    return;
  }
  close_load_time_lesson();
  if (history_.past.empty()) fail("there is nothing to undo");
  travel(history_.past, history_.future);
}

void DatasetStore::redo() {
  close_load_time_lesson();
  if (history_.future.empty()) fail("there is nothing to redo");
  travel(history_.future, history_.past);
}

void DatasetStore::drop_empty_classes() {
  Dataset tidied = dataset_;
  tidied.drop_empty_classes();
  if (tidied.shared_classes() == dataset_.shared_classes()) return;
  commit(std::move(tidied), Scope::examples, false);
}

void DatasetStore::end_take() {
  if (--open_takes_ > 0) return;
  for (Subscriber* each : subscribers_) each->on_edit(Scope::examples, nullptr);
}

void DatasetStore::begin_load_time() {
  if (load_time_) close_load_time_lesson();
  loading_ = expects_load_time_lesson_ = true;
}

LoadTimeLesson* DatasetStore::load_time_lesson(Origin origin) {
  if (origin != Origin::load_time) end_load_time();
  if (std::exchange(expects_load_time_lesson_, false) && dataset_.size() > 0) {
    load_time_.emplace(dataset_);
  }
  return load_time_ ? &*load_time_ : nullptr;
}

void DatasetStore::apply_load_time_lesson() {
  if (!std::exchange(load_time_changed_, false) || !load_time_) return;
  Dataset result = load_time_->result();
  const std::uint64_t saved = load_time_->saved().revision();
  const bool is_first_change = dataset_.revision() == saved && result.revision() != saved;
  commit(std::move(result), Scope::examples, is_first_change);
}

void DatasetStore::close_load_time_lesson() {
  expects_load_time_lesson_ = false;
  if (!load_time_) return;
  apply_load_time_lesson();
  dispose(std::exchange(load_time_, std::nullopt));
}

void DatasetStore::end_load_time() {
  loading_ = false;
  close_load_time_lesson();
}

}  // namespace discern
