// The few low-priority threads that all objects share. Handing them work never takes a lock.
#pragma once

#include <functional>
#include <memory>

namespace discern::workers {

enum class Lane {
  learning,  // long computations
  chores     // short ones, in order, which must not wait behind those
};

// Starts the threads, so that the first job does not have to. They sleep while there is no work.
void start();

// The task must not throw.
void post(Lane lane, std::function<void()> task);

// Whether chores arrive faster than their thread, at its low priority, gets through them.
bool chores_lag();

// Blocks until the chores posted so far are done.
void finish_chores();

// Lets go of something on a worker, because freeing a large thing takes long.
template <class T>
void dispose(T garbage) {
  post(Lane::chores, [held = std::make_shared<T>(std::move(garbage))] {});
}

}  // namespace discern::workers
