#pragma once

#include "core/evaluate/train.hpp"
#include "core/live/job.hpp"

namespace discern {

// Decides where and when to train, so that the caller is never held up for long.
class Trainer {
 public:
  struct Request {
    Examples examples;
    Settings settings;
    Companions companions;
    MachinePtr standing;     // if not null, it needs only the companions
    bool needs_first_model;  // nothing answers for these classes yet
  };

  struct Outcome {
    MachinePtr machine;
    bool is_final;  // neither a draft, nor the old model with new companions
  };

  explicit Trainer(const Method& method) : method_(method) {}

  // Supersedes earlier requests. A small job is done on the spot, and returned.
  std::optional<Outcome> request(Request request);
  // The next machine that is ready, if any. Throws an Error if training failed.
  std::optional<Outcome> collect();
  // Blocks until the latest request can be collected.
  void wait();
  void cancel();
  [[nodiscard]] bool busy() const { return waiting_ || full_.active(); }

  // Whether a new model, and not just companions, is on its way.
  [[nodiscard]] bool is_learning() const {
    return (waiting_ && !waiting_->standing) || (full_.active() && full_learns_);
  }

 private:
  [[nodiscard]] bool is_small(const Request& request, Effort effort) const;
  [[nodiscard]] Job<MachinePtr> launch(const Request& request, Effort effort) const;
  void start_waiting();

  const Method& method_;
  std::optional<Request> waiting_;
  Job<MachinePtr> draft_;
  Job<MachinePtr> full_;
  bool full_learns_ = false;
  // The running job took the place of another, so it may finish: otherwise a stream of edits would
  // starve the model.
  bool protected_ = false;
};

}  // namespace discern
