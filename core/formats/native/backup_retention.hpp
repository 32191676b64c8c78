// Which backups to delete. One that holds examples which no newer one holds outlasts the others.
#pragma once

#include <functional>

#include "core/formats/native/backups.hpp"

namespace discern {

// A sorted hash of each example, and one for a model made by hand.
using Fingerprint = std::vector<std::uint64_t>;

Fingerprint fingerprint_of(const Lesson& lesson);

// How many entries of `earlier` are not in `later`.
std::size_t count_missing(const Fingerprint& earlier, const Fingerprint& later);

struct BackupLimits {
  std::size_t per_opening = 3;  // beyond these, an opening keeps only those that hold more
  std::size_t per_box = 12;
  std::size_t files = 200;
  std::uintmax_t bytes = 512'000'000;
};

// The backups come newest first, and the newest is never surplus. `fingerprint` is asked at most
// once for each, and about other boxes' only if the folder is over its limits.
std::vector<Backup> surplus_backups(const std::vector<Backup>& backups,
                                    const std::function<Fingerprint(const Backup&)>& fingerprint,
                                    const BackupLimits& limits = {});

}  // namespace discern
