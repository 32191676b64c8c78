#include "core/formats/files/drafts.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include <array>
#include <chrono>
#include <random>

#include "core/base/error.hpp"
#include "core/formats/files/file.hpp"

namespace discern {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".discern-";
constexpr std::string_view draft_suffix = ".tmp";
// Where no lock can tell, a draft that has not changed for this long has no writer.
constexpr std::chrono::hours longest_write{24};

// A lock may not be seen from another computer that shares the folder, so a draft names its own.
std::string local_draft_prefix() {
  std::array<char, 256> host{};
#ifndef _WIN32
  gethostname(host.data(), host.size() - 1);
#endif
  return text(draft_prefix, std::hash<std::string_view>()(host.data()), '-');
}

bool is_draft_name(std::string_view name) {
  return name.starts_with(draft_prefix) && name.ends_with(draft_suffix) &&
         name.find_first_not_of("0123456789-", draft_prefix.size()) ==
             name.size() - draft_suffix.size();
}

enum class DraftLock { free, held, unknown };

DraftLock lock_state_of([[maybe_unused]] const fs::path& draft) {
#ifdef _WIN32
  return DraftLock::unknown;
#else
  const int descriptor = open(draft.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return DraftLock::unknown;
  const int cause = flock(descriptor, LOCK_SH | LOCK_NB) == 0 ? 0 : errno;
  close(descriptor);
  if (cause == 0) return DraftLock::free;
  return cause == EWOULDBLOCK ? DraftLock::held : DraftLock::unknown;
#endif
}

bool is_abandoned(const fs::path& draft) {
  std::error_code failure;
  if (!fs::is_regular_file(fs::symlink_status(draft, failure))) return false;
  const fs::file_time_type changed = fs::last_write_time(draft, failure);
  if (failure) return false;
  if (changed < fs::file_time_type::clock::now() - longest_write)
    return lock_state_of(draft) != DraftLock::held;
  // An empty one may be so new that it is not locked yet.
  return path_text(draft.filename()).starts_with(local_draft_prefix()) &&
         !fs::is_empty(draft, failure) && lock_state_of(draft) == DraftLock::free;
}

}  // namespace

fs::path new_draft_path(const fs::path& folder) {
  return folder / text(local_draft_prefix(), std::random_device()(), draft_suffix);
}

void lock_draft([[maybe_unused]] std::FILE* draft) {
#ifndef _WIN32
  flock(fileno(draft), LOCK_EX | LOCK_NB);
#endif
}

void remove_abandoned_drafts(const fs::path& folder) {
  for (const fs::path& path : files_in(folder)) {
    std::error_code ignored;  // another program may be tidying too
    if (is_draft_name(path_text(path.filename())) && is_abandoned(path)) fs::remove(path, ignored);
  }
}

}  // namespace discern
