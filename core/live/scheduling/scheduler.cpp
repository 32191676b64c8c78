#include "core/live/scheduling/scheduler.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/live/scheduling/unloading.hpp"

namespace discern {
namespace {

// A job interrupts only one that is this many times as long, which bounds how deep they nest.
constexpr float preemption_ratio = 2;

float bounded(double work) { return static_cast<float>(std::clamp(work, 1e4, 1e13)); }

}  // namespace

Scheduler& Scheduler::shared() {
  // Never destroyed, since the host's own static destructors may still post work. It is not on the
  // heap, so that unloading leaks nothing.
  alignas(Scheduler) static std::array<std::byte, sizeof(Scheduler)> storage;
  static Scheduler& made = *new (storage.data()) Scheduler;
  static Scheduler& started = []() -> Scheduler& {
    call_before_unloading([] {
      made.computations_.close();
      made.chores_.close();
    });
    made.computations_.start(std::clamp(std::thread::hardware_concurrency() / 2, 2U, 4U));
    made.chores_.start(1);
    return made;
  }();
  return started;
}

void Scheduler::post(double work, std::function<void()> task) {
  computations_.post(bounded(work), std::move(task));
}

Stop Scheduler::stop_for(double work) { return {&computations_, bounded(work) / preemption_ratio}; }

void Scheduler::finish_chores() {
  const auto done = std::make_shared<std::atomic<int>>(0);
  post_chore([done] {
    *done = 1;
    done->notify_all();
  });
  done->wait(0);
}

}  // namespace discern
