#include "core/live/scheduling/turn_queue.hpp"

#include <exception>

namespace discern {

void TurnQueue::insert(Turn turn) {
  turn.asked_ms = taking_ms_.value_or(turn.asked_ms);
  turns_.insert(turns_.end() - static_cast<std::ptrdiff_t>(behind_), std::move(turn));
}

void TurnQueue::push(Kind kind, double now_ms, Action action) {
  insert({kind, now_ms, std::move(action)});
}

void TurnQueue::push(Kind kind, double now_ms, double cost, Work work) {
  Turn turn{.kind = kind, .asked_ms = now_ms, .cost = cost};
  if (kind == Kind::copying) turn.work = work;
  turn.job =
      cost == 0 ? Job<Action>::on_this_thread(std::move(work)) : Job<Action>(cost, std::move(work));
  insert(std::move(turn));
}

double TurnQueue::asked_ms(double now_ms) const {
  return taking_ms_.value_or(turns_.empty() ? now_ms : turns_[0].asked_ms);
}

void TurnQueue::take_turn(const Action& afterwards) {
  Turn turn = std::move(turns_.front());
  turns_.pop_front();
  const std::size_t outer_behind = std::exchange(behind_, turns_.size());
  const std::optional<double> outer_ms = std::exchange(taking_ms_, turn.asked_ms);
  std::exception_ptr failure;
  const auto attempt = [&failure](const auto& step) {
    try {
      step();
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  };
  // The job keeps what it made, so that a worker frees it.
  attempt([&turn] { (turn.job.active() ? turn.job.result() : turn.action)(); });
  attempt(afterwards);
  behind_ = outer_behind;
  taking_ms_ = outer_ms;
  if (failure) std::rethrow_exception(failure);
}

void TurnQueue::wait() const {
  if (is_waiting()) turns_[0].job.wait();
}

void TurnQueue::hurry(double most_cost) {
  for (Turn& turn : turns_) {
    if (turn.kind == Kind::copying && turn.cost <= most_cost && !turn.is_ready())
      turn.job = Job<Action>::on_this_thread(turn.work);
  }
}

void TurnQueue::cancel() {
  for (Turn& turn : turns_) {
    if (turn.kind == Kind::reading) turn = {Kind::plain, turn.asked_ms, [] {}};
  }
}

}  // namespace discern
