#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "core/formats/native/guarded_file.hpp"
#include "core/live/teaching/dataset_store.hpp"
#include "core/live/writing/pending_write.hpp"

namespace discern {

// A lesson that lives in a file, and is written in the background. The learners that name the file
// share this, and through it one store.
class LessonFile {
 public:
  explicit LessonFile(const std::filesystem::path& path)
      : disk_(std::make_shared<GuardedFile>(path)) {}
  // What has been noted is still written.
  ~LessonFile();
  LessonFile(const LessonFile&) = delete;
  LessonFile& operator=(const LessonFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return disk_->path(); }
  [[nodiscard]] std::uint32_t digest() const { return disk_->digest(); }
  // As last read or noted. A learner that joins takes its settings and model from here.
  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  // Whether the latest write failed, so that the lesson must be kept elsewhere.
  [[nodiscard]] bool has_failed() const { return !failure_.empty(); }

  // As GuardedFile's, after the writes that are under way. Returns whether lesson() is new.
  bool read_if_changed();
  void overwrite(Lesson lesson);

  // The lesson that is to be written next.
  void note(Lesson lesson);
  // Has it called after each note(), for as long as it lives.
  void watch(const std::shared_ptr<std::function<void()>>& watcher);
  [[nodiscard]] bool busy() const { return !pending_.empty() || writing_.active(); }
  // Moves the writing on. Throws an Error for a failure that is unlike the one before.
  void poll();
  void wait() const { writing_.wait(); }

  std::shared_ptr<DatasetStore> store;

 private:
  std::shared_ptr<GuardedFile> disk_;
  Lesson lesson_;
  PendingWrite pending_;
  Job<PendingWrite::Written> writing_;
  std::string failure_;
  std::vector<std::weak_ptr<std::function<void()>>> watchers_;
};

// The files that one host thread has open.
class LessonFiles {
 public:
  // One that nobody has open has no store yet.
  std::shared_ptr<LessonFile> find_or_make(const std::filesystem::path& path);

 private:
  std::map<std::filesystem::path, std::weak_ptr<LessonFile>> open_;
};

}  // namespace discern
