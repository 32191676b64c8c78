// The user's own folders, as the environment names them.
#pragma once

#include <filesystem>

namespace discern {

// Empty if there is none.
std::filesystem::path home_folder();
// Not absolute if there is none.
std::filesystem::path user_cache_folder();

}  // namespace discern
