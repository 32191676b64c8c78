#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace discern {

// A path in UTF-8 on every system, for messages.
std::string path_text(const std::filesystem::path& path);

// An ordinary file, to read. An Error starts with the file's name.
std::ifstream open_file(const std::filesystem::path& path);

// All bytes of an ordinary file within the limit on size. An Error starts with the file's name.
std::string read_file(const std::filesystem::path& path);

// What a folder holds, as far as it can be read.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);
std::vector<std::filesystem::path> sorted_files_in(const std::filesystem::path& folder);
// The litter of zip files from macOS counts too.
bool is_hidden(const std::filesystem::path& path);

// Replaces a file in one step, so that a full disk or a crash leaves the old one whole. Also
// deletes the temporary files that earlier crashes left in its folder.
void write_file(const std::filesystem::path& path, std::string_view contents);

inline std::filesystem::path path_of(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace discern
