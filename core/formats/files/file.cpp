#include "core/formats/files/file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/formats/files/drafts.hpp"
#include "core/formats/words.hpp"

namespace discern {

namespace fs = std::filesystem;

namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// Streams cannot make sure that the bytes have reached the disk.
std::error_code replace_through(const fs::path& draft, const fs::path& target,
                                const fs::file_status& old, std::string_view contents) {
#ifdef _WIN32
  std::unique_ptr<std::FILE, FileCloser> file(_wfopen(draft.c_str(), L"wb"));
  const auto sync = _commit;
#else
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(draft.c_str(), "wbx"));
  const auto sync = fsync;
#endif
  if (!file) return {errno, std::generic_category()};
  lock_draft(file.get());
  if (std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fflush(file.get()) != 0 || sync(fileno(file.get())) != 0) {
    return {errno, std::generic_category()};
  }
#ifdef _WIN32  // it cannot rename an open file; elsewhere the lock must last until then
  file.reset();
#endif
  std::error_code ignored;  // some file systems have no permissions
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  std::error_code failure;
  fs::rename(draft, target, failure);
  return failure;
}

}  // namespace

std::string path_text(const fs::path& path) {
  const std::u8string utf8 = path.u8string();
  return {utf8.begin(), utf8.end()};
}

std::ifstream open_file(const fs::path& path) {
  const std::string name = path_text(path);
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (status.type() == fs::file_type::not_found) fail(name, ": no such file");
  if (failure) fail(name, ": ", failure.message());
  if (fs::is_directory(status)) fail(name, ": this is a folder; expected a file");
  // Reading a pipe or a device could hold Pd for ever.
  if (!fs::is_regular_file(status)) fail(name, ": this is not an ordinary file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail(name, ": cannot open the file; check its permissions");
  return stream;
}

std::string read_file(const fs::path& path) {
  std::ifstream stream = open_file(path);
  const std::string name = path_text(path);
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);
  if (failure) fail(name, ": ", failure.message());
  if (size > limits::file_bytes) {
    fail(name, ": the file is too large; the limit is ", limits::file_bytes >> 20U, " MB");
  }

  std::string contents(static_cast<std::size_t>(size), '\0');
  if (!stream.read(contents.data(), static_cast<std::streamsize>(size))) {
    fail(name, ": cannot read the file to its end");
  }
  return contents;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    paths.push_back(entry->path());
  }
  return paths;
}

std::vector<fs::path> sorted_files_in(const fs::path& folder) {
  std::vector<fs::path> paths = files_in(folder);
  std::ranges::sort(paths);
  return paths;
}

bool is_hidden(const fs::path& path) {
  const std::string name = path_text(path.filename());
  return name.starts_with('.') || name == "__MACOSX";
}

void write_file(const fs::path& path, std::string_view contents) {
  const std::string name = path_text(path);
  std::error_code failure;
  const fs::path target = fs::weakly_canonical(path, failure);  // a link stays a link
  if (failure) fail(name, ": ", failure.message());
  const fs::file_status old = fs::status(target, failure);
  const bool exists = fs::exists(old);
  if (exists && !fs::is_regular_file(old)) fail(name, ": this is not an ordinary file");
  if (exists && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    fail(name, ": the file is read-only");
  }

  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  remove_abandoned_drafts(folder);
  const fs::path draft = new_draft_path(folder);
  failure = replace_through(draft, target, old, contents);
  if (!failure) return;
  const std::string cause = failure.message();
  fs::remove(draft, failure);
  fail(name, ": cannot write the file: ", cause);
}

std::string extension_of(const fs::path& path) { return lower_case(path_text(path.extension())); }

}  // namespace discern
