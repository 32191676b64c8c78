#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/stop.hpp"
#include "core/live/scheduling/inbox.hpp"

namespace discern {

// Low-priority threads that run the task with the least work first, and equal ones in order.
class WorkerPool final : public Preemptor {
 public:
  // Starts those that are not yet running.
  void start(unsigned threads);
  // Returns when the tasks have ended and the threads are gone. Later tasks run where they are
  // posted, and every preempt() throws Stopped.
  void close();

  // Takes no lock. The task must not throw.
  void post(float work, std::function<void()> task);
  [[nodiscard]] int backlog() const { return posted_.load() - taken_.load(); }

  void preempt(float limit) override;

 private:
  using Task = std::function<void()>;

  Task take(float limit);
  void run_tasks(float limit);
  void serve();

  std::vector<std::thread> threads_;
  std::atomic<bool> closed_ = false;
  std::atomic<int> posted_ = 0;
  std::atomic<int> taken_ = 0;
  std::atomic<int> idle_ = 0;
  Inbox<std::pair<float, Task>> inbox_;
  std::mutex mutex_;  // until the pool closes, only workers contend for it
  std::multimap<float, Task> queue_;
};

}  // namespace discern
