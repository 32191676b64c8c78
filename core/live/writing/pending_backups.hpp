#pragma once

#include "core/formats/native/backups.hpp"
#include "core/live/writing/pending_write.hpp"

namespace discern {

// The lessons of one box that await their backup, as a PendingWrite.
class PendingBackups {
 public:
  // Replaces the lesson that waits, unless that one may hold examples that this one lacks.
  void add(Lesson lesson, BackupSource source);
  // For a box that has been moved, or whose patch has been renamed.
  void set_source(BackupSource source);
  void discard();
  [[nodiscard]] bool empty() const { return pending_.empty(); }

  [[nodiscard]] Job<PendingWrite::Written> write() { return pending_.start(); }

 private:
  PendingWrite pending_;
};

}  // namespace discern
