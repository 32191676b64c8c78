// How a Learner follows its settings and its store.
#include "core/live/learner.hpp"

namespace discern {
namespace {

std::vector<const Parameter*> parameters_of(const Task& task) {
  std::vector<const Parameter*> all = task.parameters();
  all.insert(all.end(), param::of_every_learner.begin(), param::of_every_learner.end());
  return all;
}

std::uint32_t new_identity() {
  static std::atomic<std::uint32_t> last = 0;
  return ++last;
}

}  // namespace

Learner::Learner(const Task& task)
    : task_(task), identity_(new_identity()), configuration_(parameters_of(task)), trainer_(task) {
  Scheduler::shared();  // starts the threads, so that the first job does not have to
  use_store(std::make_shared<DatasetStore>());
}

Learner::~Learner() {
  store_->unsubscribe(*this);
  takes_.stop(*store_);
  // A file's store goes with the file.
  dispose(std::pair(file_ ? nullptr : std::move(store_), std::move(model_)));
}

void Learner::use_store(std::shared_ptr<DatasetStore> store) {
  if (store_) store_->unsubscribe(*this);
  if (takes_.recording()) {
    store_->end_take();
    store->begin_take();
  }
  takes_.close();
  trainer_.cancel();
  store->subscribe(*this);
  std::swap(store_, store);
  seen_revision_ = examples().revision();
  if (store.use_count() == 1) dispose(std::move(store));
}

DatasetStore& Learner::store() {
  store_->author = identity_;
  return *store_;
}

void Learner::pass_time(double now_ms) {
  if (now_ms > 0 && store_->is_loading()) store_->end_load_time();
}

Provenance Learner::provenance() const {
  return {task_.name(), examples().revision(), configuration_.learning_values()};
}

void Learner::set_flag(const Parameter& parameter, const Label& value) {
  configuration_.set_flag(parameter, value);
  catch_up(false);
}

void Learner::set(const Parameter& parameter, const Label& value) {
  const Label before = configuration_.value_of(parameter);
  configuration_.send(parameter, value);
  if (configuration_.value_of(parameter) == before) return;
  catch_up(false);
  if (&parameter == &param::monitor) return;  // the plot sends that one by itself
  ++changes_for_patch_;
  if (parameter.role == Role::box) return;
  store_->author = identity_;
  note_for_file();
}

void Learner::check_kind(const ExampleKind& kind) const {
  if (kind != ExampleKind{task_.recording_kind(), task_.has_targets()}) {
    fail("these examples are ", kind.description());
  }
}

// Classes without examples are those of planes that were set by hand.
void Learner::check_kind(const Dataset& dataset) const {
  if (dataset.classes().size() > 0) check_kind(dataset.kind());
}

// A box retyped to a method with a lower limit keeps all of its classes, but gains none.
void Learner::check(const Dataset& edited, Scope scope) const {
  if (!is_author()) return;
  check_kind(edited);
  const std::size_t kept = scope == Scope::lesson ? 0 : examples().classes().size();
  if (edited.classes().size() > std::max(task_.most_classes(), kept)) {
    fail("too many classes; the limit for this method is ", task_.most_classes());
  }
  const bool first_examples = scope == Scope::examples && examples().size() == 0;
  if (first_examples && model_ && edited.size() > 0 && edited.width() != model_->centre.size()) {
    fail_width(edited.width(), model_->centre.size(), "planes");
  }
}

std::optional<Memento> Learner::memento(Scope scope) const {
  if (scope == Scope::lesson) return Memento{identity_, model_, configuration_.own().sent};
  const bool can_learn_it_again = !model_ || model_->is_learnt;
  if (scope == Scope::examples && can_learn_it_again) return std::nullopt;
  return Memento{identity_, model_, std::nullopt};
}

void Learner::on_edit(Scope scope, const Lesson* brought) {
  if (scope == Scope::lesson) {
    takes_.close();
    if (!brought->method.empty()) {
      configuration_.adopt(brought->settings, brought->method == task_.name());
    }
    take_model_of(*brought);
  } else if (scope == Scope::model && brought->method == task_.name()) {
    trainer_.cancel();
    training_requested_ = training_forced_ = false;
    set_model(brought->model);
  }
  catch_up(scope == Scope::lesson);
  if (scope != Scope::examples || seen_revision_ != examples().revision()) note_edit();
  if (!is_author() && on_shared_edit) on_shared_edit();
}

void Learner::on_undo(std::span<const Memento> mementos) {
  takes_.close();
  const auto own = std::ranges::find(mementos, identity_, &Memento::learner);
  if (own != mementos.end()) {
    trainer_.cancel();
    // The box may have been retyped since, and then the model is another method's.
    const bool fits = own->model && own->model->provenance.task == task_.name();
    if (own->sent && (fits || !own->model)) configuration_.replace_sent(*own->sent);
    set_model(fits ? own->model : nullptr);
  } else if (!mementos.empty()) {
    // The step is older than this learner's part in the store.
    trainer_.cancel();
    set_model(nullptr);
  }
  catch_up(!mementos.empty());
  note_edit();
  if (!is_author() && on_shared_edit) on_shared_edit();
}

void Learner::note_edit() {
  seen_revision_ = examples().revision();
  if (!file_ || file_->has_failed()) ++changes_for_patch_;
  if (is_author()) ++edits_;
  note_for_file();
}

void Learner::set_model(TrainedModelPtr model) {
  std::swap(model_, model);
  if (model && model != model_) dispose(std::move(model));
}

// Follows any change. A take that is being recorded is one burst, and is learnt when it ends.
void Learner::catch_up(bool starts_over) {
  if (model_ && !model_->can_answer_for(examples())) set_model(nullptr);
  const bool stale = is_stale();
  // An undo has led back to what the model knows.
  if (!stale && !trainer_.is_learning(provenance()) && trainer_.is_learning()) trainer_.cancel();
  const bool may_train = settings()[param::autotrain] != 0 && !store_->has_open_take();
  if (stale && may_train && examples().size() > 0 && !trainer_.is_learning(provenance()) &&
      provenance() != unlearnable_) {
    training_requested_ = true;
  }
  training_due_ = training_requested_ || training_forced_ || needs_completion();
  on_change(starts_over);
}

}  // namespace discern
