#pragma once

#include <cstdint>
#include <filesystem>

namespace discern {

// While it lives, any other FolderLock on the folder waits, in any process. It ends with its
// process. It waits a few seconds at most, and does nothing where the folder cannot be locked.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  // Returns whether it is worth trying again.
  bool is_held_by_another(const std::filesystem::path& folder);

  std::intptr_t handle_ = -1;
};

}  // namespace discern
