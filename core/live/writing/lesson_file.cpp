#include "core/live/writing/lesson_file.hpp"

#include "core/formats/files/file.hpp"

namespace discern {
namespace {

class LessonToWrite final : public PendingWrite::Contents {
 public:
  LessonToWrite(std::shared_ptr<GuardedFile> file, Lesson lesson)
      : file_(std::move(file)), lesson_(std::move(lesson)) {}

  void write() const override { file_->write(lesson_); }

 private:
  std::shared_ptr<GuardedFile> file_;
  Lesson lesson_;
};

}  // namespace

LessonFile::~LessonFile() {
  writing_.detach();
  dispose(std::pair(std::move(lesson_), std::move(store)));
}

bool LessonFile::read_if_changed() {
  Scheduler::shared().finish_chores();
  std::optional<Lesson> found = disk_->read_if_changed();
  if (!found) return false;
  pending_.take();
  writing_ = {};
  failure_.clear();
  lesson_ = std::move(*found);
  return true;
}

void LessonFile::overwrite(Lesson lesson) {
  Scheduler::shared().finish_chores();
  disk_->overwrite(lesson);
  pending_.take();
  writing_ = {};
  failure_.clear();
  lesson_ = std::move(lesson);
}

void LessonFile::note(Lesson lesson) {
  auto contents = std::make_unique<LessonToWrite>(disk_, lesson);
  pending_.take();
  pending_.put(std::move(contents));
  lesson_ = std::move(lesson);
  for (const auto& each : watchers_) {
    if (const auto watcher = each.lock()) (*watcher)();
  }
}

void LessonFile::watch(const std::shared_ptr<std::function<void()>>& watcher) {
  std::erase_if(watchers_,
                [&](const auto& each) { return each.expired() || each.lock() == watcher; });
  watchers_.push_back(watcher);
}

void LessonFile::poll() {
  if (writing_.done()) {
    try {
      writing_.take();
      failure_.clear();
    } catch (const Error& error) {
      if (std::exchange(failure_, error.what()) != error.what()) {
        fail(error.what(), ". Meanwhile the lesson is kept with the patch");
      }
    }
  } else if (!writing_.active() && !pending_.empty()) {
    writing_ = pending_.start();
  }
}

std::shared_ptr<LessonFile> LessonFiles::find_or_make(const std::filesystem::path& path) {
  std::error_code failure;
  const std::filesystem::path unique = std::filesystem::weakly_canonical(path, failure);
  if (failure) fail(path_text(path), ": ", failure.message());
  std::erase_if(open_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<LessonFile> file = open_[unique].lock();
  if (!file) open_[unique] = file = std::make_shared<LessonFile>(unique);
  return file;
}

}  // namespace discern
