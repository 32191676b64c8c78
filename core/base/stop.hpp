#pragma once

#include <atomic>

namespace discern {

struct Stopped {};

// Lets one thread end another's long computation, which calls check() every few milliseconds.
class Stop {
 public:
  void request() { requested_.store(true, std::memory_order_relaxed); }
  void check() const {
    if (requested_.load(std::memory_order_relaxed)) throw Stopped{};
  }

 private:
  std::atomic<bool> requested_ = false;
};

}  // namespace discern
