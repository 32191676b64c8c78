#pragma once

#include <memory>

#include "core/io/backups.hpp"
#include "core/live/job.hpp"

namespace discern {

// The states of one box that await their backup. What still waits when the program exits, or the
// library is unloaded, is written then. Use it from one thread, on which it never locks or waits.
class PendingBackups {
 public:
  struct Written {};

  PendingBackups();
  // Has a worker write what waits.
  ~PendingBackups();
  PendingBackups(const PendingBackups&) = delete;
  PendingBackups& operator=(const PendingBackups&) = delete;

  // Replaces the state that waits, unless that one may hold examples that this one lacks.
  void add(State state, BackupSource source);
  // For a box that has been moved, or whose patch has been renamed.
  void set_source(BackupSource source);
  void discard();
  [[nodiscard]] bool empty() const;
  // Has a worker write what waits when its turn comes.
  [[nodiscard]] Job<Written> write();

  struct Slot;
  class Registry;

 private:
  std::shared_ptr<Registry> registry_;
  std::shared_ptr<Slot> slot_;
};

}  // namespace discern
