#include "core/io/backups.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <sstream>

#include "core/io/file.hpp"
#include "core/io/folders.hpp"

namespace discern {
namespace {

namespace fs = std::filesystem;

// Counted by life as well, so that fumbling after a crash cannot push out what came before it.
constexpr std::size_t most_per_life = 3;
constexpr std::size_t most_per_owner = 12;
constexpr std::size_t most_backups = 200;
constexpr std::uintmax_t most_backup_bytes = 512'000'000;

// All that a listing shows is in the name: TIME OWNER LIFE EXAMPLES METHOD PATCH.json
std::optional<Backup> backup_at(const fs::path& path) {
  if (path.extension() != ".json") return std::nullopt;
  std::istringstream name(path_text(path.stem()));
  Backup backup{path, 0, {}, {}, 0};
  name >> backup.milliseconds >> backup.source.owner >> backup.source.life >> backup.examples >>
      backup.method >> std::ws;
  if (!std::getline(name, backup.source.patch)) return std::nullopt;
  return backup;
}

void delete_surplus(const fs::path& folder) {
  std::map<std::uint32_t, std::size_t> of_owner;
  std::map<std::uint32_t, std::size_t> of_life;
  std::size_t kept = 0;
  std::uintmax_t bytes = 0;
  for (const Backup& backup : list_backups(folder)) {
    std::error_code gone;  // another Pd may be tidying too
    const std::uintmax_t size = fs::file_size(backup.path, gone);
    if (gone) continue;
    if (kept > 0 && (of_life[backup.source.life] == most_per_life ||
                     of_owner[backup.source.owner] == most_per_owner || kept == most_backups ||
                     bytes + size > most_backup_bytes)) {
      fs::remove(backup.path, gone);
      continue;
    }
    ++of_life[backup.source.life];
    ++of_owner[backup.source.owner];
    ++kept;
    bytes += size;
  }
}

}  // namespace

fs::path backup_folder() {
  const fs::path cache = user_cache_folder();
  if (!cache.is_absolute()) fail("there is no folder for backups; set XDG_CACHE_HOME to one");
  return cache / "discern";
}

std::vector<Backup> list_backups(const fs::path& folder) {
  std::vector<Backup> backups;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (std::optional<Backup> backup = backup_at(entry.path()))
      backups.push_back(std::move(*backup));
  }
  std::sort(backups.begin(), backups.end(),
            [](const Backup& a, const Backup& b) { return a.milliseconds > b.milliseconds; });
  return backups;
}

void put_own_first(std::vector<Backup>& backups, const BackupSource& own) {
  std::ranges::stable_sort(backups, {}, [&](const Backup& backup) {
    if (backup.source.owner == own.owner || backup.source.life == own.life) return 0;
    return backup.source.patch == own.patch ? 1 : 2;
  });
}

void write_backup(const fs::path& folder, const BackupSource& source, const State& state) {
  std::error_code failure;
  if (fs::create_directories(folder, failure))
    fs::permissions(folder, fs::perms::owner_all, failure);
  // Later than all others, even on a machine whose clock starts anew at each boot.
  const std::vector<Backup> earlier = list_backups(folder);
  const std::uint64_t now = std::chrono::duration_cast<std::chrono::milliseconds>(
                                std::chrono::system_clock::now().time_since_epoch())
                                .count();
  const std::uint64_t time = std::max(now, earlier.empty() ? 0 : earlier[0].milliseconds + 1);
  const std::string name =
      text(time, ' ', source.owner, ' ', source.life, ' ', state.examples.size(), ' ', state.method,
           ' ', source.patch.size() <= 150 ? source.patch : "patch", ".json");
  write_file(folder / path_of(name), format_state_file(state));
  delete_surplus(folder);
}

}  // namespace discern
