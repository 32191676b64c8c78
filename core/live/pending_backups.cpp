#include "core/live/pending_backups.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "core/io/backup_retention.hpp"
#include "core/io/folders.hpp"

namespace discern {
namespace {

bool is_by_hand(const State& state) { return state.machine && state.machine->by_hand; }

// How many examples an edit may have taken away, without looking at any of them.
std::size_t most_lost(const State& before, const State& after) {
  const Examples& old = before.examples;
  const Examples& now = after.examples;
  const std::size_t model = is_by_hand(before) && !is_by_hand(after) ? 1 : 0;
  bool adds_a_class =
      now.size() == old.size() + 1 && now.classes().size() == old.classes().size() + 1;
  for (std::size_t c = 0; adds_a_class && c < old.classes().size(); ++c) {
    adds_a_class = now.count(c) == old.count(c) && now.classes()[c].label == old.classes()[c].label;
  }
  if (now.shared_classes() != old.shared_classes() && !adds_a_class) return old.size() + model;
  // Each new example took one ID. A redo brings some back without, and may hide a loss.
  const std::size_t expected = old.size() + (now.next_id() - old.next_id());
  return (expected >= now.size() ? std::min(expected - now.size(), old.size()) : old.size()) +
         model;
}

// What one box has gone through since its last backup.
struct BackupBatch {
  struct Earlier {
    State state;
    std::size_t lost;  // at most, by the edit that followed
  };
  // Bounds the writing for a box that loses examples all the time.
  static constexpr std::size_t most_earlier = 4;

  std::filesystem::path cache_folder;
  BackupSource source;
  State latest;
  std::vector<Earlier> earlier;  // oldest first

  void advance_to(State state) {
    if (const std::size_t lost = most_lost(latest, state); lost > 0)
      earlier.push_back({std::move(latest), lost});
    latest = std::move(state);
    if (earlier.size() <= most_earlier) return;
    // The first stays, since it is how things stood before the mistakes began.
    const auto least =
        std::ranges::min_element(earlier.begin() + 1, earlier.end(), {}, &Earlier::lost);
    if (!workers::chores_lag()) workers::dispose(std::move(least->state));
    earlier.erase(least);
  }

  void write() const {
    const std::filesystem::path folder = backup_folder(cache_folder);
    std::vector<Fingerprint> covered;
    if (!earlier.empty()) covered.push_back(fingerprint_of(latest));
    for (const Earlier& each : earlier) {
      Fingerprint own = fingerprint_of(each.state);
      const auto contains = [&](const Fingerprint& other) {
        return count_missing(own, other) == 0;
      };
      if (std::ranges::any_of(covered, contains)) continue;
      write_backup(folder, source, each.state);
      covered.push_back(std::move(own));
    }
    write_backup(folder, source, latest);
  }
};

}  // namespace

// Whichever thread takes the batch out owns it.
struct PendingBackups::Slot {
  Slot() = default;
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() { take(); }

  std::unique_ptr<BackupBatch> take() {
    return std::unique_ptr<BackupBatch>(batch.exchange(nullptr));
  }
  void put(std::unique_ptr<BackupBatch> full) { batch = full.release(); }

  std::atomic<BackupBatch*> batch = nullptr;
};

// Every box's slot. Only workers and the exiting thread take its lock.
class PendingBackups::Registry {
 public:
  Registry() = default;
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;
  ~Registry() { admit_arrivals(); }

  void enrol(std::shared_ptr<Slot> slot) {
    auto* arrival = new Arrival{std::move(slot), arrivals_.load()};
    while (!arrivals_.compare_exchange_weak(arrival->next, arrival)) {
    }
  }

  void write(Slot& slot) {
    const std::lock_guard lock(writing_);
    admit_arrivals();
    if (const std::unique_ptr<BackupBatch> batch = slot.take()) batch->write();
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
        if (const std::unique_ptr<BackupBatch> batch = slot->take()) batch->write();
      } catch (const std::exception& failure) {
        std::fprintf(stderr, "discern: no backup was made: %s\n", describe(failure));
      }
    }
  }

 private:
  struct Arrival {
    std::shared_ptr<Slot> slot;
    Arrival* next;
  };

  // Also forgets the slots of boxes that are gone.
  void admit_arrivals() {
    for (Arrival* next = arrivals_.exchange(nullptr); next != nullptr;) {
      const std::unique_ptr<Arrival> arrival(std::exchange(next, next->next));
      slots_.push_back(std::move(arrival->slot));
    }
    std::erase_if(slots_, [](const std::shared_ptr<Slot>& slot) {
      return slot.use_count() == 1 && slot->batch == nullptr;
    });
  }

  std::atomic<Arrival*> arrivals_ = nullptr;
  std::timed_mutex writing_;
  std::vector<std::shared_ptr<Slot>> slots_;
};

namespace {

// Pd quits without freeing its boxes. This needs no worker, and chores share the registry, so it
// does not matter whether the workers stop before it or after.
struct BackupsAtExit {
  BackupsAtExit() = default;
  BackupsAtExit(const BackupsAtExit&) = delete;
  BackupsAtExit& operator=(const BackupsAtExit&) = delete;
  ~BackupsAtExit() { registry->write_all(); }

  std::shared_ptr<PendingBackups::Registry> registry = std::make_shared<PendingBackups::Registry>();
};

const BackupsAtExit backups_at_exit;

}  // namespace

PendingBackups::PendingBackups()
    : registry_(backups_at_exit.registry), slot_(std::make_shared<Slot>()) {
  registry_->enrol(slot_);
}

PendingBackups::~PendingBackups() {
  try {
    write().detach();
  } catch (const std::bad_alloc&) {
    return;  // the registry still has the slot, and writes it at exit
  }
}

void PendingBackups::add(State state, BackupSource source) {
  std::unique_ptr<BackupBatch> batch = slot_->take();
  if (batch) {
    batch->source = std::move(source);
    batch->advance_to(std::move(state));
  } else {
    batch = std::make_unique<BackupBatch>(
        BackupBatch{user_cache_folder(), std::move(source), std::move(state), {}});
  }
  slot_->put(std::move(batch));
}

void PendingBackups::set_source(BackupSource source) {
  if (std::unique_ptr<BackupBatch> batch = slot_->take()) {
    batch->source = std::move(source);
    slot_->put(std::move(batch));
  }
}

void PendingBackups::discard() {
  if (std::unique_ptr<BackupBatch> batch = slot_->take()) workers::dispose(std::move(batch));
}

bool PendingBackups::empty() const { return slot_->batch == nullptr; }

Job<PendingBackups::Written> PendingBackups::write() {
  return Job<Written>(
      [registry = registry_, slot = slot_](const Stop&) {
        registry->write(*slot);
        return Written{};
      },
      workers::Lane::chores);
}

}  // namespace discern
