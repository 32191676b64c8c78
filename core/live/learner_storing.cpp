// Where a Learner's lesson lives: in a patch, or in a file.
#include "core/live/learner.hpp"

namespace discern {

Lesson Learner::lesson() const {
  return {std::string(task_.name()), configuration_.all(), examples(), model_, is_stale()};
}

Lesson Learner::lesson_for_patch() const {
  if (file_ && !file_->has_failed()) return {std::string(task_.name()), configuration_.own()};
  Lesson whole = lesson();
  whole.file_digest = file_ ? file_->digest() : file_digest_;
  return whole;
}

// A model is of use only to its own method.
void Learner::take_model_of(const Lesson& lesson) {
  trainer_.cancel();
  training_requested_ = training_forced_ = false;
  if (!lesson.model || lesson.method != task_.name()) return set_model(nullptr);

  TrainedModel model = *lesson.model;
  model.provenance = {task_.name(), lesson.behind ? 0 : lesson.examples.revision(),
                      configuration_.learning_values(lesson.settings)};
  // Completing it here lets the first list be answered as it was before. An analysis of
  // recordings takes too long for that, and is completed in the background.
  if (!model.analysis && examples().size() > 0 && model.can_answer_for(examples())) {
    const NoDenormals no_denormals;
    task_.complete(model, examples(), settings(), Stop());
  }
  set_model(std::make_shared<const TrainedModel>(std::move(model)));
}

void Learner::resume(const Lesson& lesson, const Legacy& legacy, bool flags_win) {
  check_kind(lesson.examples);
  if (legacy.identity != 0) identity_ = legacy.identity;
  configuration_.resume(lesson.settings.sent, flags_win);
  file_ = nullptr;
  file_digest_ = lesson.file_digest;
  configuration_.inherit({});
  use_store(legacy.store ? legacy.store : std::make_shared<DatasetStore>(lesson.examples));
  store().begin_load_time();
  take_model_of(lesson);
  catch_up(true);
}

std::size_t Learner::use_file(std::shared_ptr<LessonFile> file) {
  const bool is_open = file->store != nullptr;
  const bool is_read = (!is_open || file == file_) && file->read_if_changed();
  check_kind(file->lesson().examples);
  if (file == file_) {
    if (is_read) store().replace(Lesson(file->lesson()));
    if (file_->has_failed()) store_->author = identity_;  // so that it tries again
    note_for_file();
    return 0;
  }

  // A lesson that its file does not hold comes along, like one from the patch.
  if (file_ && file_->has_failed()) leave_file();
  if (is_open) file->store->apply_load_time_lesson();
  const Lesson found = file->lesson();
  const Lesson own = lesson();
  const Dataset theirs = is_open ? file->store->dataset() : found.examples;
  const bool has_own = !file_ && own.examples.classes().size() > 0;
  // Examples that a failed write left in the patch go on, unless the file has changed since.
  // So do any that would give way to an empty file.
  const bool is_newer = file_digest_ != 0 && file_digest_ == file->digest();
  const bool differs = has_own && own.examples.to_table() != theirs.to_table();
  const bool own_wins =
      is_open ? differs && (is_newer || theirs.classes().size() == 0)
              : !file_ && (!is_read || is_newer || (has_own && theirs.classes().size() == 0));

  if (file_) configuration_.replace_sent({});  // they stay with the old file
  if (!is_open) {
    if (has_own && !own_wins) store().replace({.examples = theirs});  // undo brings them back
    file->store = has_own || own_wins ? store_ : std::make_shared<DatasetStore>(theirs);
    file->store->author = identity_;
  }
  if (file->store != store_) use_store(file->store);
  file_ = std::move(file);
  file_digest_ = 0;
  if (is_open || !own_wins) {
    configuration_.inherit(found.settings.sent);
    take_model_of(found);
    ++edits_;
  }
  if (is_open && own_wins) {
    store().replace(own);
  } else if (is_open && differs) {
    keep_for_redo(own.examples);
  }
  catch_up(!own_wins);
  if (own_wins || (!is_open && !is_read)) note_for_file();
  return differs && !own_wins ? own.examples.size() : 0;
}

// Unlike a step to undo, this leaves the history and the models of the other learners as they are.
void Learner::keep_for_redo(const Dataset& displaced) {
  const std::uint32_t author = std::exchange(store_->author, 0);  // nothing is to be written
  store_->replace({.examples = displaced});
  store_->undo();
  store_->author = author;
}

void Learner::leave_file() {
  if (!file_) return;
  configuration_.replace_sent(configuration_.all().sent);
  configuration_.inherit({});
  use_store(std::make_shared<DatasetStore>(examples()));
  file_ = nullptr;
  catch_up(false);
}

void Learner::note_for_file() {
  if (file_ && is_author()) file_->note(lesson());
}

// Only one of the learners that share the file gets the Error, but all of their patches change.
void Learner::poll_file() {
  const auto note_failure = [this] {
    if (!std::exchange(knows_of_failure_, file_->has_failed()) && knows_of_failure_) {
      ++changes_for_patch_;
    }
  };
  try {
    file_->poll();
  } catch (const Error&) {
    knows_of_failure_ = false;
    note_failure();
    throw;
  }
  note_failure();
}

}  // namespace discern
