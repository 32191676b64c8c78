#pragma once

#include <atomic>
#include <cmath>

namespace discern {

struct Stopped {};

// What runs a computation, and may need its thread for a shorter one.
class Preemptor {
 public:
  // Runs the waiting jobs whose work is less than `limit`. May throw Stopped.
  virtual void preempt(float limit) = 0;

  std::atomic<float> least_waiting_work = HUGE_VALF;

 protected:
  ~Preemptor() = default;
};

// Lets one thread end another's long computation, which calls check() every few milliseconds.
class Stop {
 public:
  Stop() = default;
  // check() also gives way to jobs whose work is less than `limit`.
  Stop(Preemptor* preemptor, float limit) : preemptor_(preemptor), limit_(limit) {}

  void request() { requested_.store(true, std::memory_order_relaxed); }

  void check() const {
    if (requested_.load(std::memory_order_relaxed)) throw Stopped{};
    if (preemptor_ != nullptr &&
        preemptor_->least_waiting_work.load(std::memory_order_relaxed) < limit_) {
      preemptor_->preempt(limit_);
    }
  }

 private:
  std::atomic<bool> requested_ = false;
  Preemptor* preemptor_ = nullptr;
  float limit_ = 0;
};

}  // namespace discern
