#include "core/formats/files/folders.hpp"

#include <cstdlib>

namespace discern {
namespace {

std::filesystem::path folder_named_by(const std::filesystem::path& variable) {
#ifdef _WIN32  // its narrow environment cannot spell every user's name
  const wchar_t* value = _wgetenv(variable.c_str());
#else
  const char* value = std::getenv(variable.c_str());
#endif
  return value == nullptr ? std::filesystem::path() : value;
}

}  // namespace

std::filesystem::path home_folder() {
#ifdef _WIN32
  return folder_named_by("USERPROFILE");
#else
  return folder_named_by("HOME");
#endif
}

std::filesystem::path user_cache_folder() {
  if (std::filesystem::path chosen = folder_named_by("XDG_CACHE_HOME"); chosen.is_absolute())
    return chosen;
#if defined(_WIN32)
  return folder_named_by("LOCALAPPDATA");
#elif defined(__APPLE__)
  return home_folder() / "Library" / "Caches";
#else
  return home_folder() / ".cache";
#endif
}

}  // namespace discern
