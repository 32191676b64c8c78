#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/error.hpp"
#include "core/live/scheduling/no_denormals.hpp"
#include "core/live/scheduling/scheduler.hpp"

namespace discern {

// A call of compute(stop), as a rule on a worker. Dropping it cancels it without waiting.
template <class Result>
class Job {
 public:
  Job() = default;

  // `work` is its rough cost in nanoseconds.
  template <class Compute>
  Job(double work, Compute compute) : progress_(std::make_shared<Progress>(work)) {
    Scheduler::shared().post(work, task_for(std::move(compute)));
  }

  template <class Compute>
  static Job as_chore(Compute compute) {
    Job job(std::make_shared<Progress>());
    Scheduler::shared().post_chore(job.task_for(std::move(compute)));
    return job;
  }

  // Is done when this returns.
  template <class Compute>
  static Job on_this_thread(Compute compute) {
    Job job(std::make_shared<Progress>());
    job.task_for(std::move(compute))();
    return job;
  }

  Job(Job&&) noexcept = default;
  Job& operator=(Job&& other) noexcept {
    std::swap(progress_, other.progress_);
    return *this;
  }

  ~Job() {
    if (!progress_) return;
    progress_->stop.request();
    dispose(std::move(progress_));
  }

  [[nodiscard]] bool active() const { return progress_ != nullptr; }
  [[nodiscard]] bool done() const { return progress_ && progress_->done == 1; }
  void wait() const {
    if (progress_) progress_->done.wait(0);
  }

  // Lets it run to its end unwatched.
  void detach() { progress_.reset(); }

  // Once done, these give the result, or throw the computation's failure as an Error.
  [[nodiscard]] Result& result() const {
    if (!progress_->result) throw Error(progress_->failure);
    return *progress_->result;
  }
  Result take() {
    const Job ended = std::move(*this);
    return std::move(ended.result());
  }

 private:
  struct Progress {
    Progress() = default;
    explicit Progress(double work) : stop(Scheduler::shared().stop_for(work)) {}

    Stop stop;
    std::atomic<int> done = 0;
    std::optional<Result> result;
    std::string failure;
  };

  explicit Job(std::shared_ptr<Progress> progress) : progress_(std::move(progress)) {}

  template <class Compute>
  auto task_for(Compute compute) {
    return [progress = progress_, compute = std::move(compute)] {
      try {
        const NoDenormals no_denormals;
        progress->stop.check();
        progress->result.emplace(compute(progress->stop));
      } catch (const Stopped&) {
        progress->failure = "the program is closing";  // a job that was dropped has no reader
      } catch (const std::exception& failure) {
        progress->failure = describe(failure);
      }
      progress->done = 1;
      progress->done.notify_all();
    };
  }

  std::shared_ptr<Progress> progress_;
};

}  // namespace discern
