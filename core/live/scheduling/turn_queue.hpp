#pragma once

#include <deque>
#include <functional>

#include "core/live/scheduling/job.hpp"

namespace discern {

// Actions that the host's thread takes in the order in which they were asked for, though some must
// wait for a worker first. What an action asks for in turn goes before the actions that follow it,
// so all happens as if nothing had had to wait.
class TurnQueue {
 public:
  using Action = std::function<void()>;
  // The worker's half of a turn. It returns the host's half.
  using Work = std::function<Action(const Stop&)>;

  enum class Kind {
    plain,
    reading,  // cancel() drops it
    copying   // its work is brief, and hurry() may take it over
  };

  // `now_ms` is the host's clock. `cost` is rough, in nanoseconds; at 0 the work is done on the
  // spot.
  void push(Kind kind, double now_ms, Action action);
  void push(Kind kind, double now_ms, double cost, Work work);

  [[nodiscard]] std::size_t size() const { return turns_.size(); }
  // Whether a new action would have to wait.
  [[nodiscard]] bool is_waiting() const { return turns_.size() > behind_; }
  // When the action that is under way or next was asked for, or else `now_ms`.
  [[nodiscard]] double asked_ms(double now_ms) const;
  [[nodiscard]] bool has_load_time_turn() const {
    return !turns_.empty() && turns_[0].asked_ms == 0;
  }

  // Messages leave reads to the clock, so that `cancel` does not depend on how quick a worker is.
  enum class Which { any, but_reading };
  [[nodiscard]] bool is_ready(Which which) const {
    return is_waiting() && turns_[0].is_ready() &&
           (which == Which::any || turns_[0].kind != Kind::reading || !turns_[0].job.active());
  }
  // Takes the next action, which must be ready, and then `afterwards` as a part of it. Throws an
  // Error if the work or the action failed.
  void take_turn(const Action& afterwards);
  // Blocks until the next action is ready.
  void wait() const;
  // Does the unfinished copying that costs at most this much on the spot.
  void hurry(double most_cost);
  void cancel();

 private:
  struct Turn {
    Kind kind;
    double asked_ms;
    Action action = {};  // if there is no job
    Job<Action> job = {};
    Work work = {};  // these two are for hurry()
    double cost = 0;

    [[nodiscard]] bool is_ready() const { return !job.active() || job.done(); }
  };

  void insert(Turn turn);

  std::deque<Turn> turns_;
  std::size_t behind_ = 0;  // so many at the back follow the action that is under way
  std::optional<double> taking_ms_;
};

}  // namespace discern
