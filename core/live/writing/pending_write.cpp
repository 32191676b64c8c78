#include "core/live/writing/pending_write.hpp"

#include <chrono>
#include <cstdio>

namespace discern {

// Whichever thread takes the contents out owns them.
struct PendingWrite::Slot {
  Slot() = default;
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() { take(); }

  std::unique_ptr<Contents> take() { return std::unique_ptr<Contents>(contents.exchange(nullptr)); }
  void write() {
    if (const std::unique_ptr<Contents> taken = take()) taken->write();
  }

  std::atomic<Contents*> contents = nullptr;
};

// Every slot. Only workers and the exiting thread take its lock.
class PendingWrite::Registry {
 public:
  void enrol(std::shared_ptr<Slot> slot) { arrivals_.push(std::move(slot)); }

  void write(Slot& slot) {
    const std::lock_guard lock(writing_);
    admit_arrivals();
    slot.write();
  }

  // Waits for a write that is under way, but not for ever: Pd exits from its signal handlers, on
  // any thread, and Windows ends the workers first.
  void write_all() noexcept {
    const std::unique_lock lock(writing_,
                                std::chrono::system_clock::now() + std::chrono::seconds(30));
    if (!lock) return;
    admit_arrivals();
    for (const std::shared_ptr<Slot>& slot : slots_) {
      try {
        slot->write();
      } catch (const std::exception& failure) {
        std::fprintf(stderr, "discern: a lesson was not written: %s\n", describe(failure));
      }
    }
  }

 private:
  // Also forgets the slots whose owners are gone.
  void admit_arrivals() {
    for (std::shared_ptr<Slot>& slot : arrivals_.take_all()) slots_.push_back(std::move(slot));
    std::erase_if(slots_, [](const std::shared_ptr<Slot>& slot) {
      return slot.use_count() == 1 && slot->contents == nullptr;
    });
  }

  Inbox<std::shared_ptr<Slot>> arrivals_;
  std::timed_mutex writing_;
  std::vector<std::shared_ptr<Slot>> slots_;
};

namespace {

// Pd quits without freeing its boxes. This needs no worker, and chores share the registry, so it
// does not matter whether the workers stop before it or after.
struct WritesAtExit {
  WritesAtExit() = default;
  WritesAtExit(const WritesAtExit&) = delete;
  WritesAtExit& operator=(const WritesAtExit&) = delete;
  ~WritesAtExit() { registry->write_all(); }

  std::shared_ptr<PendingWrite::Registry> registry = std::make_shared<PendingWrite::Registry>();
};

const WritesAtExit writes_at_exit;

}  // namespace

PendingWrite::PendingWrite() : registry_(writes_at_exit.registry), slot_(std::make_shared<Slot>()) {
  registry_->enrol(slot_);
}

PendingWrite::~PendingWrite() {
  try {
    start().detach();
  } catch (const std::bad_alloc&) {
    return;  // the registry still has the slot, and writes it at exit
  }
}

std::unique_ptr<PendingWrite::Contents> PendingWrite::take() { return slot_->take(); }

void PendingWrite::put(std::unique_ptr<Contents> contents) { slot_->contents = contents.release(); }

bool PendingWrite::empty() const { return slot_->contents == nullptr; }

Job<PendingWrite::Written> PendingWrite::start() {
  return Job<Written>::as_chore([registry = registry_, slot = slot_](const Stop&) {
    registry->write(*slot);
    return Written{};
  });
}

}  // namespace discern
