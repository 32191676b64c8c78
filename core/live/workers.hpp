// The few low-priority threads that all objects share. Handing them work never takes a lock.
//
// When the program exits or the library is unloaded, learning is cancelled, the chores are finished
// and the threads are joined. Work that is posted after that runs on the thread that posts it.
// Windows allows no such wait, so there the library stays loaded until the program exits.
#pragma once

#include <functional>
#include <memory>

#include "core/base/stop.hpp"

namespace discern::workers {

enum class Lane {
  learning,  // long computations
  chores     // short ones, in order, which must not wait behind those
};

// Starts the threads, so that the first job does not have to. They sleep while there is no work.
void start();

// The task must not throw.
void post(Lane lane, std::function<void()> task);

// Is requested when the workers close, for a long task to check. Null for chores, which all finish.
const Stop* closing_stop(Lane lane);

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
