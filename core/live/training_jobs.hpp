#pragma once

#include <memory>
#include <vector>

#include "core/live/scheduling/job.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// It is cancelled when the last learner that waits for it lets go.
using TrainingJob = std::shared_ptr<Job<TrainedModelPtr>>;

// The jobs that the learners of one store hold, so that those whose settings agree train once.
class TrainingJobs {
 public:
  // The newest. Null if there is none.
  [[nodiscard]] TrainingJob find(const Provenance& provenance) const {
    const auto found = std::ranges::find(jobs_, provenance, &Entry::first);
    return found == jobs_.end() ? nullptr : found->second.lock();
  }

  void add(const Provenance& provenance, const TrainingJob& job) {
    std::erase_if(jobs_, [&](const Entry& each) {
      return each.second.expired() || each.first == provenance;
    });
    jobs_.emplace_back(provenance, job);
  }

 private:
  using Entry = std::pair<Provenance, std::weak_ptr<Job<TrainedModelPtr>>>;

  std::vector<Entry> jobs_;
};

}  // namespace discern
