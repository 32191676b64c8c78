#pragma once

#include <functional>
#include <memory>

#include "core/live/scheduling/worker_pool.hpp"

namespace discern {

// The few low-priority threads that all objects share. Handing them work never takes a lock.
//
// When the program exits or the library is unloaded, computations are cancelled, the chores are
// finished and the threads are joined. Windows allows no such wait, so there the library stays
// loaded until the program exits.
class Scheduler {
 public:
  // The first call starts the threads. They sleep while there is no work.
  static Scheduler& shared();

  // Computations, with their rough cost in nanoseconds. The shortest goes first, and interrupts a
  // longer one that checks a Stop from stop_for(). No task may throw.
  void post(double work, std::function<void()> task);
  [[nodiscard]] Stop stop_for(double work);

  // Chores, such as writing files and freeing memory, have a thread of their own and run in order.
  void post_chore(std::function<void()> task) { chores_.post(0, std::move(task)); }
  // Whether they arrive faster than that thread gets through them.
  [[nodiscard]] bool chores_lag() const { return chores_.backlog() > 256; }
  // Blocks until those posted so far are done.
  void finish_chores();

 private:
  Scheduler() = default;

  WorkerPool computations_;
  WorkerPool chores_;
};

// Lets go of something as a chore, because freeing a large thing takes long.
template <class T>
void dispose(T garbage) {
  Scheduler::shared().post_chore([held = std::make_shared<T>(std::move(garbage))] {});
}

}  // namespace discern
