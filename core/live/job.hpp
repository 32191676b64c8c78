#pragma once

#include <atomic>
#include <exception>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/stop.hpp"
#include "core/live/no_denormals.hpp"
#include "core/live/workers.hpp"

namespace discern {

// A computation on a worker. Dropping it cancels it without waiting.
template <class Result>
class Job {
 public:
  Job() = default;
  // Runs work(stop).
  template <class Work>
  explicit Job(Work work, workers::Lane lane = workers::Lane::learning)
      : state_(std::make_shared<State>(lane)) {
    workers::post(lane, [state = state_, work = std::move(work)] {
      try {
        const NoDenormals no_denormals;
        state->stop.check();
        state->result.emplace(work(state->stop));
      } catch (const Stopped&) {
        state->failure = "the program is closing";  // a job that was dropped has no reader
      } catch (const std::exception& failure) {
        state->failure = describe(failure);
      }
      state->done = 1;
      state->done.notify_all();
    });
  }
  Job(Job&&) noexcept = default;
  Job& operator=(Job&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~Job() {
    if (!state_) return;
    state_->stop.request();
    workers::dispose(std::move(state_));
  }

  [[nodiscard]] bool active() const { return state_ != nullptr; }
  [[nodiscard]] bool done() const { return state_ && state_->done == 1; }
  void wait() const {
    if (state_) state_->done.wait(0);
  }

  // Lets it run to its end unwatched.
  void detach() { state_.reset(); }

  // Once done: hands over the result, or throws the work's failure as an Error.
  Result take() {
    const std::shared_ptr<State> state = std::move(state_);
    if (!state->result) throw Error(state->failure);
    return std::move(*state->result);
  }

 private:
  struct State {
    explicit State(workers::Lane lane) : stop(workers::closing_stop(lane)) {}

    Stop stop;
    std::atomic<int> done = 0;
    std::optional<Result> result;
    std::string failure;
  };

  std::shared_ptr<State> state_;
};

}  // namespace discern
