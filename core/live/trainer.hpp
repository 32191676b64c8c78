#pragma once

#include <optional>

#include "core/live/training_jobs.hpp"
#include "core/training/task.hpp"

namespace discern {

// Decides where and when one learner trains, so that the caller is never held up for long. It
// never delivers a model after one that was requested later.
class Trainer {
 public:
  struct Request {
    Dataset dataset;
    Settings settings;
    Provenance provenance;
    bool needs_first_model = false;    // nothing answers for these classes yet
    TrainedModelPtr to_complete = {};  // if any, it needs only its post-processing
  };

  struct Delivery {
    TrainedModelPtr model;
    bool ends_training;  // neither a draft, nor the old model with new post-processing
  };

  // Which models to collect: all, or only those that did not have to wait for a worker.
  enum class Ready { by_now, at_once };

  explicit Trainer(const Task& task) : task_(task) {}

  // Supersedes earlier requests. A small job is done on the spot, and is ready to collect.
  void request(Request request, TrainingJobs& shared);
  // The next model that is ready, if any. Throws an Error if training failed.
  std::optional<Delivery> collect(TrainingJobs& shared, Ready which = Ready::by_now);
  // Blocks until the latest request can be collected.
  void wait(TrainingJobs& shared);
  void cancel();

  [[nodiscard]] bool busy() const { return latest_.has_value(); }
  // Whether a model with this provenance is on its way.
  [[nodiscard]] bool is_learning(const Provenance& provenance) const {
    return is_learning() && latest_->provenance == provenance;
  }
  [[nodiscard]] bool is_learning() const { return latest_ && !latest_->to_complete; }

 private:
  struct Running {
    TrainingJob job;
    std::uint64_t request = 0;  // its number
    bool learns = false;
    std::shared_ptr<const Classes> classes = {};
    bool was_done_at_once = false;

    [[nodiscard]] bool done(Ready which) const {
      return which == Ready::at_once ? was_done_at_once : job && job->done();
    }
  };

  void estimate_work();
  [[nodiscard]] double work(Effort effort) const {
    return work_.at(static_cast<std::size_t>(effort));
  }
  [[nodiscard]] Running start(Effort effort, TrainingJobs& shared) const;

  const Task& task_;
  std::optional<Request> latest_;  // until its model has been delivered
  std::array<double, 2> work_{};   // of that, by Effort
  std::uint64_t requests_ = 0;
  Running draft_;
  Running full_;
  // The running job took the place of another, so it may finish: otherwise a stream of edits would
  // starve the model.
  bool protected_ = false;
  TrainingJob delivered_;  // kept for learners that ask for the same model later
};

}  // namespace discern
