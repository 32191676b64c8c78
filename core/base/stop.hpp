#pragma once

#include <atomic>

namespace discern {

struct Stopped {};

// Lets one thread end another's long computation, which calls check() every few milliseconds.
class Stop {
 public:
  Stop() = default;
  // Also stops when `shared` does.
  explicit Stop(const Stop* shared) : shared_(shared) {}

  void request() { requested_.store(true, std::memory_order_relaxed); }
  void check() const {
    if (requested_.load(std::memory_order_relaxed)) throw Stopped{};
    if (shared_ != nullptr) shared_->check();
  }

 private:
  std::atomic<bool> requested_ = false;
  const Stop* shared_ = nullptr;
};

}  // namespace discern
