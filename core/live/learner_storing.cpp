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
  // Completing it here lets the first list be answered as it was before.
  if (examples().size() > 0 && model.can_answer_for(examples())) {
    const NoDenormals no_denormals;
    task_.complete(model, examples(), settings(), Stop());
  }
  set_model(std::make_shared<const TrainedModel>(std::move(model)));
}

void Learner::resume(const Lesson& lesson, const Legacy& legacy, bool flags_win) {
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
  if (file == file_) {
    if (is_read) store().replace(Lesson(file->lesson()));
    note_for_file();
    return 0;
  }

  // Examples that a failed write left in the patch go on, unless the file has changed since.
  // So do any that would give way to an empty file.
  const bool file_wins =
      is_open ||
      (is_read && file->digest() != file_digest_ &&
       (file_ || file->lesson().examples.classes().size() > 0 || examples().classes().size() == 0));
  const std::size_t displaced = file_wins && !file_ ? examples().size() : 0;
  const Lesson found = file->lesson();
  if (file_) {
    configuration_.replace_sent({});  // they stay with the old file
  } else if (file_wins && !is_open && examples().classes().size() > 0) {
    store().replace({.examples = found.examples});  // so that undo brings them back
    file->store = store_;
  }
  if (!file->store) {
    file->store = file_wins || file_ ? std::make_shared<DatasetStore>(found.examples) : store_;
  }
  const bool starts_over = file_wins || file_;
  if (file->store != store_) use_store(file->store);
  file_ = std::move(file);
  file_digest_ = 0;
  if (starts_over) {
    configuration_.inherit(found.settings.sent);
    take_model_of(found);
    ++edits_;
  }
  catch_up(starts_over);
  if (!is_open) store_->author = identity_;
  if (!file_wins) note_for_file();
  return displaced;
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

void Learner::poll_file() {
  try {
    file_->poll();
  } catch (const Error&) {
    ++changes_for_patch_;
    throw;
  }
}

}  // namespace discern
