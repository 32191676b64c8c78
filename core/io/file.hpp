#pragma once

#include <filesystem>
#include <string>

namespace discern {

// A path in UTF-8 on every system, for messages.
std::string path_text(const std::filesystem::path& path);

// All bytes of an ordinary file within the limit on size. An Error starts with the file's name.
std::string read_file(const std::filesystem::path& path);

}  // namespace discern
