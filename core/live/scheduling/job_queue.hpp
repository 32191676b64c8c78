#pragma once

#include <deque>
#include <functional>

#include "core/live/scheduling/job.hpp"

namespace discern {

// Jobs that run one after another, so that their results come in the order of the requests.
template <class Result>
class JobQueue {
 public:
  JobQueue() = default;
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  ~JobQueue() { cancel(); }

  void push(double work, std::function<Result(const Stop&)> compute) {
    waiting_.emplace_back(work, std::move(compute));
  }

  [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }
  [[nodiscard]] bool busy() const { return running_.active() || !waiting_.empty(); }

  void start_next() {
    if (running_.active() || waiting_.empty()) return;
    running_ = Job<Result>(waiting_.front().first, std::move(waiting_.front().second));
    waiting_.pop_front();
  }

  // Throws an Error if the job failed.
  std::optional<Result> collect() {
    return running_.done() ? std::optional(running_.take()) : std::nullopt;
  }

  void wait() const { running_.wait(); }

  void cancel() {
    running_ = {};
    if (!waiting_.empty()) dispose(std::exchange(waiting_, {}));
  }

 private:
  std::deque<std::pair<double, std::function<Result(const Stop&)>>> waiting_;
  Job<Result> running_;
};

}  // namespace discern
