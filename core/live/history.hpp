#pragma once

#include <deque>
#include <utility>

#include "core/data/examples.hpp"
#include "core/data/settings.hpp"
#include "core/live/workers.hpp"
#include "core/model/machine.hpp"

namespace discern {

// How things stood on the other side of an edit.
struct Step {
  // What starting over, or an edit by hand, also replaces.
  struct Learnt {
    MachinePtr machine;
    std::optional<NamedSettings> sent;
    bool behind;
  };

  Examples examples;
  std::optional<Learnt> learnt;
  bool precedes_take = false;  // so the next step shares every chunk but the last
};

// The steps of undo and redo. They share their examples' chunks.
struct History {
  static constexpr std::size_t most_steps = 200;

  std::deque<Step> past;
  std::deque<Step> future;

  void remember(Step before) {
    if (!future.empty()) workers::dispose(std::exchange(future, {}));
    past.push_back(std::move(before));
    if (past.size() <= most_steps) return;
    // Light steps are freed here: freed later and all together, they would stall our next malloc.
    // A flood of edits frees its heavy steps too, or they would pile up without bound.
    const bool light = past.front().precedes_take && !past.front().learnt;
    if (!light && !workers::chores_lag()) workers::dispose(std::move(past.front()));
    past.pop_front();
  }
};

}  // namespace discern
