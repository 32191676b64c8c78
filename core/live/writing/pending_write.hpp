#pragma once

#include <memory>

#include "core/live/scheduling/job.hpp"

namespace discern {

// Holds one thing that is to be written to disk soon. If it still waits when the program exits, or
// the library is unloaded, it is written then. Use it from one thread, where it takes no lock.
class PendingWrite {
 public:
  class Contents {
   public:
    virtual ~Contents() = default;
    // No two of these run at once.
    virtual void write() const = 0;
  };
  struct Written {};

  PendingWrite();
  // Has a worker write what waits.
  ~PendingWrite();
  PendingWrite(const PendingWrite&) = delete;
  PendingWrite& operator=(const PendingWrite&) = delete;

  // Null if nothing waits, or a worker has begun on it.
  std::unique_ptr<Contents> take();
  // Nothing may be waiting.
  void put(std::unique_ptr<Contents> contents);
  [[nodiscard]] bool empty() const;

  // Has a worker write what waits when its turn comes.
  [[nodiscard]] Job<Written> start();

  struct Slot;
  class Registry;

 private:
  std::shared_ptr<Registry> registry_;
  std::shared_ptr<Slot> slot_;
};

}  // namespace discern
