#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/data/dataset.hpp"
#include "core/data/settings.hpp"
#include "core/live/scheduling/scheduler.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

// What an edit took from one learner beside the examples, and undo must give back.
struct Memento {
  std::uint32_t learner = 0;
  TrainedModelPtr model;
  std::optional<NamedSettings> sent;
};

// How things stood on the other side of an edit.
struct Step {
  Dataset dataset;
  std::vector<Memento> mementos = {};

  // Whether dropping it frees so little that it takes no time.
  [[nodiscard]] bool owns_little() const {
    const auto owns_model = [](const Memento& each) { return each.model.use_count() == 1; };
    return dataset.owns_few_chunks() && std::none_of(mementos.begin(), mementos.end(), owns_model);
  }
};

// The steps of undo and redo. They share their examples' chunks.
struct History {
  static constexpr std::size_t most_steps = 200;

  std::deque<Step> past;
  std::deque<Step> future;

  void remember(Step before) {
    if (!future.empty()) dispose(std::exchange(future, {}));
    past.push_back(std::move(before));
    if (past.size() <= most_steps) return;
    // Small steps are freed here: freed later and all together, they would stall our next malloc.
    // A flood of edits frees its large steps too, or they would pile up without bound.
    if (!past.front().owns_little() && !Scheduler::shared().chores_lag()) {
      dispose(std::move(past.front()));
    }
    past.pop_front();
  }
};

}  // namespace discern
