// The automatic copies in the user's cache folder.
#pragma once

#include <cstdint>
#include <filesystem>

#include "core/formats/files/folders.hpp"
#include "core/formats/native/lesson.hpp"

namespace discern {

// Whose a backup is.
struct BackupSource {
  std::string patch;    // the patch's name, for people
  std::uint32_t owner;  // the same each time that this box of this patch is opened
  std::uint32_t life;   // another each time
};

struct Backup {
  std::filesystem::path path;
  std::uint64_t milliseconds;  // since 1970
  BackupSource source;
  std::string method;
  std::size_t examples;
  std::uintmax_t bytes = 0;
};

// Throws an Error if the environment names no home.
std::filesystem::path backup_folder(const std::filesystem::path& cache = user_cache_folder());

// The newest first.
std::vector<Backup> list_backups(const std::filesystem::path& folder);

// That box's, then its patch's, then all others, each in the order that they had.
void put_own_first(std::vector<Backup>& backups, const BackupSource& own);

// Writes one, then deletes those that are too many.
void write_backup(const std::filesystem::path& folder, const BackupSource& source,
                  const Lesson& lesson);

}  // namespace discern
