#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "core/data/configuration.hpp"
#include "core/live/mapper.hpp"
#include "core/live/parameters.hpp"
#include "core/live/scheduling/job_queue.hpp"
#include "core/live/teaching/takes.hpp"
#include "core/live/trainer.hpp"
#include "core/live/writing/lesson_file.hpp"

namespace discern {

// What all objects that learn have in common: it keeps a model in step with a store's examples and
// its own settings. A host uses it on one thread. A call that throws an Error has changed nothing.
class Learner : private DatasetStore::Subscriber {
 public:
  struct Trained {};
  // What background work has to tell.
  using News = std::variant<Trained, Report, Map, Mapper::Stale>;

  // What a retyped box takes over beside the lesson.
  struct Legacy {
    std::shared_ptr<DatasetStore> store;  // null for one that is a file's
    std::uint32_t identity = 0;
  };

  explicit Learner(const Task& task);
  virtual ~Learner();
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;

  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const Dataset& examples() const { return store_->dataset(); }
  // Null while nothing can answer.
  [[nodiscard]] const TrainedModelPtr& model() const { return model_; }
  // What a model that had learnt all edits and settings would say of itself.
  [[nodiscard]] Provenance provenance() const;
  [[nodiscard]] bool is_stale() const { return !model_ || model_->provenance != provenance(); }

  [[nodiscard]] const Configuration& configuration() const { return configuration_; }
  [[nodiscard]] const Settings& settings() const { return configuration_.settings(); }
  void set_flag(const Parameter& parameter, const Label& value);
  void set(const Parameter& parameter, const Label& value);

  // For edits. A file that is shared takes its settings from the learner that asked last.
  DatasetStore& store();
  [[nodiscard]] const DatasetStore& store() const { return *store_; }
  [[nodiscard]] Takes& takes() { return takes_; }
  [[nodiscard]] const Takes& takes() const { return takes_; }
  // The host's clock starts at 0, which is load time.
  void pass_time(double now_ms);
  void apply_load_time_lesson() {
    if (!awaits_load_time_teaching_) store_->apply_load_time_lesson();
  }
  // While files that were named at load time are being read, half a lesson must replace nothing.
  void await_load_time_teaching(bool awaits) { awaits_load_time_teaching_ = awaits; }

  // The whole lesson, and the part of it that no file holds.
  [[nodiscard]] Lesson lesson() const;
  [[nodiscard]] Lesson lesson_for_patch() const;
  // These count the changes that this learner made to the examples, and to lesson_for_patch().
  [[nodiscard]] std::uint64_t edits() const { return edits_; }
  [[nodiscard]] std::uint64_t changes_for_patch() const { return changes_for_patch_; }
  // Goes on from where a learner in a saved patch, or in a retyped box, left off.
  void resume(const Lesson& lesson, const Legacy& legacy, bool flags_win);
  [[nodiscard]] Legacy legacy() const { return {file_ ? nullptr : store_, identity_}; }

  // Null unless the lesson lives in a file.
  [[nodiscard]] const std::shared_ptr<LessonFile>& file() const { return file_; }
  // Takes the file's lesson, or begins the file. Examples that lived in no file go into a new one.
  // Returns how many of them made way for the file's. They are then one undo away, or one redo if
  // other learners have the file open.
  std::size_t use_file(std::shared_ptr<LessonFile> file);
  // Goes on with a copy of the file's lesson.
  void leave_file();
  // As LessonFile's.
  void poll_file();

  // Learns at the next poll(), even if the model is up to date.
  void train() { training_due_ = training_forced_ = true; }
  // Tests on a table, or without one cross-validates.
  void evaluate(std::optional<Table> table);
  void cancel_evaluations() { evaluations_.cancel(); }
  void map(const Map::Request& request) { mapper_.request(request); }

  // Training awaits the next poll().
  [[nodiscard]] bool training_due() const {
    return training_due_ || (store_->has_unapplied_teaching() && !awaits_load_time_teaching_);
  }
  [[nodiscard]] bool is_training() const { return trainer_.is_learning(); }
  // While this holds, call poll() every few milliseconds.
  [[nodiscard]] bool busy() const;
  // Moves background work on. Call it until it has no news.
  std::optional<News> poll();
  // Blocks until poll() has something to do.
  void wait();

  // Is called after another learner has changed the shared examples.
  std::function<void()> on_shared_edit;

 protected:
  // Is called after the model, the classes or the settings have changed. With `starts_over`, the
  // model is unrelated to the one before.
  virtual void on_change(bool starts_over) = 0;

 private:
  using Scope = DatasetStore::Scope;

  void check(const Dataset& edited, Scope scope) const override;
  [[nodiscard]] std::optional<Memento> memento(Scope scope) const override;
  void on_edit(Scope scope, const Lesson* brought) override;
  void on_undo(std::span<const Memento> mementos) override;

  void check_kind(const ExampleKind& kind) const;
  void check_kind(const Dataset& dataset) const;
  void use_store(std::shared_ptr<DatasetStore> store);
  void set_model(TrainedModelPtr model);
  void take_model_of(const Lesson& lesson);
  void catch_up(bool starts_over);
  void note_edit();
  void note_for_file();
  void keep_for_redo(const Dataset& displaced);
  [[nodiscard]] bool is_author() const { return store_->author == identity_; }
  [[nodiscard]] bool needs_completion() const;
  [[nodiscard]] Mapper::Subject map_subject() const;
  void start_training();
  bool collect_model(Trainer::Ready which);

  const Task& task_;
  std::uint32_t identity_;
  Configuration configuration_;
  std::shared_ptr<DatasetStore> store_;
  std::shared_ptr<LessonFile> file_;
  std::uint32_t file_digest_ = 0;  // of the file that examples in the patch are newer than
  bool knows_of_failure_ = false;
  Takes takes_;
  bool awaits_load_time_teaching_ = false;
  std::uint64_t edits_ = 0;
  std::uint64_t changes_for_patch_ = 0;
  std::uint64_t seen_revision_ = 0;

  TrainedModelPtr model_;
  Provenance unlearnable_;  // training found no class there, as in nothing but `ignore`
  Trainer trainer_;
  bool training_requested_ = false;  // by an edit
  bool training_forced_ = false;     // by train()
  bool training_due_ = false;        // either, or the model lacks its post-processing
  JobQueue<Report> evaluations_;
  Mapper mapper_;
};

}  // namespace discern
