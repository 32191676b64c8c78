#include "core/live/scheduling/worker_pool.hpp"

#include "core/live/scheduling/priority.hpp"

namespace discern {
namespace {

// Less than any work, so that every check() calls preempt().
constexpr float closing_work = -1;

void lower_to(std::atomic<float>& least, float work) {
  for (float seen = least.load(); work < seen && !least.compare_exchange_weak(seen, work);) {
  }
}

}  // namespace

void WorkerPool::start(unsigned threads) {
  while (threads_.size() < threads) threads_.emplace_back([this] { serve(); });
}

void WorkerPool::close() {
  closed_ = true;
  least_waiting_work = closing_work;
  ++posted_;
  posted_.notify_all();
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
}

void WorkerPool::post(float work, std::function<void()> task) {
  inbox_.push({work, std::move(task)});
  lower_to(least_waiting_work, work);
  ++posted_;
  posted_.notify_one();
  if (closed_) run_tasks(HUGE_VALF);
}

WorkerPool::Task WorkerPool::take(float limit) {
  const std::lock_guard lock(mutex_);
  // Raised before the inbox is emptied, so that it covers a task that is posted meanwhile.
  least_waiting_work = HUGE_VALF;
  for (auto& [work, task] : inbox_.take_all()) queue_.emplace(work, std::move(task));
  Task task;
  if (!queue_.empty() && queue_.begin()->first < limit) {
    task = std::move(queue_.extract(queue_.begin()).mapped());
    ++taken_;
  }
  if (!queue_.empty()) lower_to(least_waiting_work, queue_.begin()->first);
  if (closed_) least_waiting_work = closing_work;
  return task;
}

void WorkerPool::run_tasks(float limit) {
  while (const Task task = take(limit)) task();
}

// The shorter task runs on top of the longer one's stack, so it needs no thread of its own.
void WorkerPool::preempt(float limit) {
  if (closed_) throw Stopped{};
  if (idle_ == 0) run_tasks(limit);
}

void WorkerPool::serve() {
  become_background_thread();
  for (;;) {
    // Both are read first, so that a task that comes during the round is not missed.
    const int seen = posted_.load();
    const bool last_round = closed_;
    run_tasks(HUGE_VALF);
    if (last_round) return;
    ++idle_;
    posted_.wait(seen);
    --idle_;
  }
}

}  // namespace discern
