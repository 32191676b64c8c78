#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/data/load_time_lesson.hpp"
#include "core/formats/native/lesson.hpp"
#include "core/live/teaching/history.hpp"
#include "core/live/training_jobs.hpp"

namespace discern {

// The examples of a lesson, with their edits and undo. Several learners may subscribe to one. A
// call that throws an Error has changed nothing.
class DatasetStore {
 public:
  // What an edit replaces.
  enum class Scope { examples, model, lesson };

  class Subscriber {
   public:
    // Throws an Error to refuse the examples that an edit would leave.
    virtual void check(const Dataset& edited, Scope scope) const = 0;
    // What undoing an edit of this scope would have to give back, if anything.
    [[nodiscard]] virtual std::optional<Memento> memento(Scope scope) const = 0;
    // `brought` has the model and settings of an edit that replaces more than examples.
    virtual void on_edit(Scope scope, const Lesson* brought) = 0;
    virtual void on_undo(std::span<const Memento> mementos) = 0;

   protected:
    ~Subscriber() = default;
  };

  explicit DatasetStore(Dataset dataset = {}) : dataset_(std::move(dataset)) {}

  void subscribe(Subscriber& subscriber) { subscribers_.push_back(&subscriber); }
  void unsubscribe(Subscriber& subscriber) { std::erase(subscribers_, &subscriber); }

  [[nodiscard]] const Dataset& dataset() const { return dataset_; }
  // Of one class, with load-time teaching that has not been applied yet.
  [[nodiscard]] std::size_t count(const Label& label) const;

  // The examples of one take are one step of undo. So are several takes, if all but their first
  // example name that one as their `step`.
  ExampleId add(const Label& label, const Input& input, std::optional<ExampleId> take,
                Origin origin, std::optional<ExampleId> step = std::nullopt);
  void append(const Table& table, Origin origin);
  void edit(const Edit& change);
  // Gives the subscribers a model, with the classes that it needs. A run of these is one step.
  void set_model(const Lesson& lesson);
  // Starts over. `lesson` brings settings too, unless it names no method.
  void replace(Lesson lesson);
  void undo();
  void redo();
  // The next edit begins a new step, whatever it is.
  void close_model_step() { step_sets_model_ = false; }
  // Drops the classes that only a model set by hand needed. It is no step of undo.
  void drop_empty_classes();

  // While takes are being recorded, training waits.
  void begin_take() { ++open_takes_; }
  void end_take();
  [[nodiscard]] bool has_open_take() const { return open_takes_ > 0; }

  // From here to end_load_time(), teaching is a LoadTimeLesson. That is applied to dataset() only
  // on request, so that a long one stays quick.
  void begin_load_time();
  void apply_load_time_lesson();
  // For an edit that must see all examples as they are. Load time goes on.
  void finish_load_time_lesson() {
    if (load_time_) close_load_time_lesson();
  }
  void end_load_time();
  [[nodiscard]] bool is_loading() const { return loading_; }
  [[nodiscard]] bool has_unapplied_teaching() const { return load_time_changed_; }

  TrainingJobs training_jobs;
  std::uint32_t author = 0;  // the learner that made the latest edit

 private:
  LoadTimeLesson* load_time_lesson(Origin origin);
  void close_load_time_lesson();
  void remember(Scope scope);
  void commit(Dataset edited, Scope scope, bool is_new_step, const Lesson* brought = nullptr);
  void travel(std::deque<Step>& from, std::deque<Step>& to);

  Dataset dataset_;
  History history_;
  std::vector<Subscriber*> subscribers_;
  std::optional<ExampleId> step_take_;  // the take that the latest step belongs to
  bool step_sets_model_ = false;
  int open_takes_ = 0;

  bool loading_ = false;
  bool expects_load_time_lesson_ = false;
  std::optional<LoadTimeLesson> load_time_;
  bool load_time_changed_ = false;
};

}  // namespace discern
