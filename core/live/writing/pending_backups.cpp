#include "core/live/writing/pending_backups.hpp"

#include <algorithm>

#include "core/formats/files/folders.hpp"
#include "core/formats/native/backup_retention.hpp"

namespace discern {
namespace {

bool is_by_hand(const Lesson& lesson) { return lesson.model && !lesson.model->is_learnt; }

// How many examples an edit may have taken away, without looking at any of them.
std::size_t most_lost(const Lesson& before, const Lesson& after) {
  const Dataset& old = before.examples;
  const Dataset& now = after.examples;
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
struct BackupBatch final : PendingWrite::Contents {
  struct Earlier {
    Lesson lesson;
    std::size_t lost;  // at most, by the edit that followed
  };
  // Bounds the writing for a box that loses examples all the time.
  static constexpr std::size_t most_earlier = 4;

  BackupBatch(BackupSource its_source, Lesson first)
      : source(std::move(its_source)), latest(std::move(first)) {}

  std::filesystem::path cache_folder = user_cache_folder();
  BackupSource source;
  Lesson latest;
  std::vector<Earlier> earlier;  // oldest first

  void advance_to(Lesson lesson) {
    if (const std::size_t lost = most_lost(latest, lesson); lost > 0)
      earlier.push_back({std::move(latest), lost});
    latest = std::move(lesson);
    if (earlier.size() <= most_earlier) return;
    // The first stays, since it is how things stood before the mistakes began.
    const auto least =
        std::ranges::min_element(earlier.begin() + 1, earlier.end(), {}, &Earlier::lost);
    if (!Scheduler::shared().chores_lag()) dispose(std::move(least->lesson));
    earlier.erase(least);
  }

  void write() const override {
    const std::filesystem::path folder = backup_folder(cache_folder);
    std::vector<Fingerprint> covered;
    if (!earlier.empty()) covered.push_back(fingerprint_of(latest));
    for (const Earlier& each : earlier) {
      Fingerprint own = fingerprint_of(each.lesson);
      const auto contains = [&](const Fingerprint& other) {
        return count_missing(own, other) == 0;
      };
      if (std::ranges::any_of(covered, contains)) continue;
      write_backup(folder, source, each.lesson);
      covered.push_back(std::move(own));
    }
    write_backup(folder, source, latest);
  }
};

std::unique_ptr<BackupBatch> take_batch(PendingWrite& pending) {
  return std::unique_ptr<BackupBatch>(static_cast<BackupBatch*>(pending.take().release()));
}

}  // namespace

void PendingBackups::add(Lesson lesson, BackupSource source) {
  std::unique_ptr<BackupBatch> batch = take_batch(pending_);
  if (batch) {
    batch->source = std::move(source);
    batch->advance_to(std::move(lesson));
  } else {
    batch = std::make_unique<BackupBatch>(std::move(source), std::move(lesson));
  }
  pending_.put(std::move(batch));
}

void PendingBackups::set_source(BackupSource source) {
  if (std::unique_ptr<BackupBatch> batch = take_batch(pending_)) {
    batch->source = std::move(source);
    pending_.put(std::move(batch));
  }
}

void PendingBackups::discard() {
  if (std::unique_ptr<BackupBatch> batch = take_batch(pending_)) dispose(std::move(batch));
}

}  // namespace discern
