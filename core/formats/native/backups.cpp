#include "core/formats/native/backups.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <sstream>

#include "core/formats/document.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/native/backup_retention.hpp"

namespace discern {
namespace {

namespace fs = std::filesystem;

// All that a listing shows is in the name: TIME OWNER LIFE EXAMPLES METHOD PATCH.json
std::optional<Backup> backup_at(const fs::path& path) {
  if (path.extension() != ".json") return std::nullopt;
  std::istringstream name(path_text(path.stem()));
  Backup backup{path, 0, {}, {}, 0};
  name >> backup.milliseconds >> backup.source.owner >> backup.source.life >> backup.examples >>
      backup.method >> std::ws;
  if (!std::getline(name, backup.source.patch)) return std::nullopt;
  std::error_code gone;  // another Pd may be tidying
  backup.bytes = fs::file_size(path, gone);
  if (gone) return std::nullopt;
  return backup;
}

// Each backup's fingerprint is stored under the same name here, so that tidying need not parse it.
fs::path fingerprint_folder(const fs::path& folder) { return folder / "fingerprints"; }

fs::path fingerprint_path(const fs::path& backup) {
  return fingerprint_folder(backup.parent_path()) / backup.filename().replace_extension(".bin");
}

void store_fingerprint(const fs::path& backup, const Fingerprint& hashes) {
  std::error_code ignored;
  fs::create_directory(fingerprint_folder(backup.parent_path()), ignored);
  try {
    write_file(fingerprint_path(backup),
               {reinterpret_cast<const char*>(hashes.data()), std::span(hashes).size_bytes()});
  } catch (const Error&) {
    return;  // it can be made again from the backup
  }
}

Fingerprint load_fingerprint(const Backup& backup) {
  try {
    if (const fs::path stored = fingerprint_path(backup.path); fs::exists(stored)) {
      const std::string bytes = read_file(stored);
      Fingerprint hashes(bytes.size() / sizeof(std::uint64_t));
      if (!hashes.empty()) std::memcpy(hashes.data(), bytes.data(), std::span(hashes).size_bytes());
      if (hashes.size() >= backup.examples && std::ranges::is_sorted(hashes)) return hashes;
    }
    Fingerprint hashes = fingerprint_of(std::get<Lesson>(read_document(backup.path).contents));
    store_fingerprint(backup.path, hashes);
    return hashes;
  } catch (const std::exception&) {
    // A later version may have written it, so it counts as holding what no other does.
    Fingerprint unknown(std::min<std::uintmax_t>(backup.examples, backup.bytes),
                        backup.milliseconds);
    return unknown;
  }
}

void delete_surplus(const fs::path& folder) {
  std::error_code ignored;  // another Pd may be tidying too
  for (const Backup& backup : surplus_backups(list_backups(folder), load_fingerprint))
    fs::remove(backup.path, ignored);
  for (const fs::path& path : files_in(fingerprint_folder(folder))) {
    if (path.extension() == ".bin" &&
        !fs::exists(folder / path.filename().replace_extension(".json"), ignored))
      fs::remove(path, ignored);
  }
}

}  // namespace

fs::path backup_folder(const fs::path& cache) {
  if (!cache.is_absolute()) fail("there is no folder for backups; set XDG_CACHE_HOME to one");
  return cache / "discern";
}

std::vector<Backup> list_backups(const fs::path& folder) {
  std::vector<Backup> backups;
  for (const fs::path& path : files_in(folder)) {
    if (std::optional<Backup> backup = backup_at(path)) backups.push_back(std::move(*backup));
  }
  std::sort(backups.begin(), backups.end(),
            [](const Backup& a, const Backup& b) { return a.milliseconds > b.milliseconds; });
  return backups;
}

void put_own_first(std::vector<Backup>& backups, const BackupSource& own) {
  std::ranges::stable_sort(backups, {}, [&](const Backup& backup) {
    if (backup.source.life == own.life) return 0;
    if (backup.source.owner == own.owner) return 1;
    return backup.source.patch == own.patch ? 2 : 3;
  });
}

void write_backup(const fs::path& folder, const BackupSource& source, const Lesson& lesson) {
  std::error_code failure;
  if (fs::create_directories(folder, failure))
    fs::permissions(folder, fs::perms::owner_all, failure);
  // Later than all others, even on a model whose clock starts anew at each boot.
  const std::vector<Backup> earlier = list_backups(folder);
  const std::uint64_t now = std::chrono::duration_cast<std::chrono::milliseconds>(
                                std::chrono::system_clock::now().time_since_epoch())
                                .count();
  const std::uint64_t time = std::max(now, earlier.empty() ? 0 : earlier[0].milliseconds + 1);
  const std::string name =
      text(time, ' ', source.owner, ' ', source.life, ' ', lesson.examples.size(), ' ',
           lesson.method, ' ', source.patch.size() <= 150 ? source.patch : "patch", ".json");
  const fs::path path = folder / path_of(name);
  write_file(path, format_lesson_file(lesson));
  store_fingerprint(path, fingerprint_of(lesson));
  delete_surplus(folder);
}

}  // namespace discern
