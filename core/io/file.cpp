#include "core/io/file.hpp"

#include <cstdint>
#include <fstream>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace discern {

namespace fs = std::filesystem;

std::string path_text(const fs::path& path) {
  const std::u8string utf8 = path.u8string();
  return {utf8.begin(), utf8.end()};
}

std::string read_file(const fs::path& path) {
  const std::string name = path_text(path);
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (status.type() == fs::file_type::not_found) fail(name, ": no such file");
  if (failure) fail(name, ": ", failure.message());
  if (fs::is_directory(status)) fail(name, ": this is a folder; expected a file");
  // Reading a pipe or a device could hold Pd for ever.
  if (!fs::is_regular_file(status)) fail(name, ": this is not an ordinary file");

  const std::uintmax_t size = fs::file_size(path, failure);
  if (failure) fail(name, ": ", failure.message());
  if (size > limits::file_bytes) {
    fail(name, ": the file is too large; the limit is ", limits::file_bytes >> 20U, " MB");
  }

  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail(name, ": cannot open the file; check its permissions");
  std::string contents(static_cast<std::size_t>(size), '\0');
  if (!stream.read(contents.data(), static_cast<std::streamsize>(size))) {
    fail(name, ": cannot read the file to its end");
  }
  return contents;
}

}  // namespace discern
