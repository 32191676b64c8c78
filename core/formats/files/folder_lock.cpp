#include "core/formats/files/folder_lock.hpp"

#include <cerrno>
#include <chrono>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace discern {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  for (int tries = 0; tries < 1000 && is_held_by_another(folder); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

#ifdef _WIN32

bool FolderLock::is_held_by_another(const std::filesystem::path& folder) {
  handle_ = reinterpret_cast<std::intptr_t>(CreateFileW((folder / ".discern-lock").c_str(),
                                                        GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                                        FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  return handle_ == -1 && GetLastError() == ERROR_SHARING_VIOLATION;
}

FolderLock::~FolderLock() {
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

bool FolderLock::is_held_by_another(const std::filesystem::path& folder) {
  if (handle_ == -1) handle_ = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  return handle_ != -1 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 &&
         errno == EWOULDBLOCK;
}

FolderLock::~FolderLock() {
  if (handle_ != -1) close(static_cast<int>(handle_));
}

#endif

}  // namespace discern
