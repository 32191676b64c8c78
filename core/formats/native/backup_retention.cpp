#include "core/formats/native/backup_retention.hpp"

#include <algorithm>
#include <bit>
#include <list>
#include <map>
#include <set>

namespace discern {
namespace {

// Fingerprints are stored, so this is FNV-1a, by words, which is the same in every build.
constexpr std::uint64_t empty_hash = 0xcbf29ce484222325;
std::uint64_t hash_word(std::uint64_t hash, std::uint32_t word) {
  return (hash ^ word) * 0x100000001b3;
}

std::uint64_t hash_text(std::string_view letters) {
  std::uint64_t hash = empty_hash;
  for (const char letter : letters) hash = hash_word(hash, static_cast<unsigned char>(letter));
  return hash;
}

class Retention {
 public:
  Retention(const std::vector<Backup>& backups,
            const std::function<Fingerprint(const Backup&)>& fingerprint)
      : read_fingerprint_(fingerprint), newest_(backups.front()) {
    for (const Backup& backup : backups) kept_.push_back({&backup, {}, {}});
  }

  void limit_each_opening(std::size_t most) {
    std::map<std::uint32_t, std::size_t> of_opening;
    for (Entry* entry : of_newest_box()) {
      if (++of_opening[entry->backup->source.life] > most && unique(*entry) == 0) drop(*entry);
    }
  }

  // How an opening ended is spared: boxes that cannot be told apart must each keep their own.
  void limit_box(std::size_t most) {
    for (Entries entries = of_newest_box(); entries.size() > most; entries = of_newest_box()) {
      std::set<std::uint32_t> openings;
      Entries candidates;
      for (Entry* entry : entries) {
        const bool is_last = openings.insert(entry->backup->source.life).second;
        if (entry->backup != &newest_ && (!is_last || unique(*entry) == 0))
          candidates.push_back(entry);
      }
      if (candidates.empty()) return;
      // Spared ones must not leave a box without room for what `clear` has just taken away.
      Entry& least = least_worth(poorer_half(candidates));
      if (unique(least) > 0 && candidates.size() < most) return;
      drop(least);
    }
  }

  void limit_files(std::size_t most) {
    while (kept_.size() > std::max<std::size_t>(most, 1)) drop(least_worth(poorer_half(older())));
  }

  // Deleting small files would lose their lessons and free next to nothing.
  void limit_bytes(std::uintmax_t most) {
    while (kept_.size() > 1) {
      Entries candidates = older();
      std::uintmax_t bytes = 0;
      for (const Entry* entry : candidates) bytes += entry->backup->bytes;
      if (bytes + newest_.bytes <= most) return;
      const std::uintmax_t mean = bytes / candidates.size();
      std::erase_if(candidates, [&](const Entry* entry) { return entry->backup->bytes < mean; });
      drop(least_worth(candidates));
    }
  }

  [[nodiscard]] const std::vector<Backup>& dropped() const { return dropped_; }

 private:
  struct Entry {
    const Backup* backup;
    std::optional<Fingerprint> fingerprint;
    std::optional<std::size_t> unique;
  };
  using Entries = std::vector<Entry*>;

  Entries of_newest_box() {
    Entries entries;
    for (Entry& entry : kept_) {
      if (entry.backup->source.owner == newest_.source.owner) entries.push_back(&entry);
    }
    return entries;
  }

  Entries older() {
    Entries entries;
    for (Entry& entry : kept_) {
      if (entry.backup != &newest_) entries.push_back(&entry);
    }
    return entries;
  }

  const Fingerprint& fingerprint(Entry& entry) {
    if (!entry.fingerprint) entry.fingerprint = read_fingerprint_(*entry.backup);
    return *entry.fingerprint;
  }

  // How many of its examples are missing from the closest of its box's newer backups.
  std::size_t unique(Entry& entry) {
    if (entry.unique) return *entry.unique;
    std::size_t fewest = fingerprint(entry).size();
    for (Entry& newer : kept_) {
      if (&newer == &entry || fewest == 0) break;
      if (newer.backup->source.owner == entry.backup->source.owner)
        fewest = std::min(fewest, count_missing(fingerprint(entry), fingerprint(newer)));
    }
    entry.unique = fewest;
    return fewest;
  }

  // So that no number of stray examples can push out a large lesson, however old it is.
  Entries poorer_half(Entries entries) {
    std::ranges::reverse(entries);
    std::ranges::stable_sort(entries, {}, [this](Entry* entry) { return unique(*entry); });
    entries.resize((entries.size() + 1) / 2);
    return entries;
  }

  // Worth fades with age, so that old lessons cannot keep out today's smaller one.
  Entry& least_worth(const Entries& entries) {
    constexpr double minute_ms = 60'000;
    return *std::ranges::min(entries, {}, [this](Entry* entry) {
      const std::uint64_t time = entry->backup->milliseconds;
      const double age = minute_ms + static_cast<double>(newest_.milliseconds - time);
      return std::pair(static_cast<double>(unique(*entry)) / age, time);
    });
  }

  void drop(const Entry& gone) {
    const Backup* backup = gone.backup;
    const bool was_contained = gone.unique == 0U;
    dropped_.push_back(*backup);
    std::erase_if(kept_, [&](const Entry& entry) { return entry.backup == backup; });
    if (was_contained) return;
    for (Entry& entry : kept_) {
      if (entry.backup->source.owner == backup->source.owner) entry.unique.reset();
    }
  }

  const std::function<Fingerprint(const Backup&)>& read_fingerprint_;
  const Backup& newest_;
  std::list<Entry> kept_;  // newest first
  std::vector<Backup> dropped_;
};

}  // namespace

Fingerprint fingerprint_of(const Lesson& lesson) {
  const Classes& classes = lesson.examples.classes();
  std::vector<std::uint64_t> labels(classes.size());
  for (std::size_t c = 0; c < labels.size(); ++c) labels[c] = hash_text(to_text(classes[c].label));
  Fingerprint hashes;
  lesson.examples.for_each([&](const Example& example) {
    std::uint64_t hash = labels[example.class_index];
    for (const Real feature : example.features)
      hash = hash_word(hash, std::bit_cast<std::uint32_t>(static_cast<float>(feature)));
    hashes.push_back(hash);
  });
  if (lesson.model && !lesson.model->is_learnt)
    hashes.push_back(hash_text(pack_lesson(lesson).head));
  std::ranges::sort(hashes);
  return hashes;
}

std::size_t count_missing(const Fingerprint& earlier, const Fingerprint& later) {
  Fingerprint missing;
  std::ranges::set_difference(earlier, later, std::back_inserter(missing));
  return missing.size();
}

std::vector<Backup> surplus_backups(const std::vector<Backup>& backups,
                                    const std::function<Fingerprint(const Backup&)>& fingerprint,
                                    const BackupLimits& limits) {
  if (backups.empty()) return {};
  Retention retention(backups, fingerprint);
  retention.limit_each_opening(limits.per_opening);
  retention.limit_box(limits.per_box);
  retention.limit_bytes(limits.bytes);
  retention.limit_files(limits.files);
  return retention.dropped();
}

}  // namespace discern
