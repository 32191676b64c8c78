#include "core/formats/native/guarded_file.hpp"

#include <functional>

#include "core/formats/document.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/files/folder_lock.hpp"

namespace discern {
namespace {

// Never 0, and small enough to be stored as a count.
std::uint32_t digest_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(1 + std::hash<std::string_view>()(bytes) % (limits::ids - 1));
}

}  // namespace

GuardedFile::GuardedFile(std::filesystem::path path) : path_(std::move(path)) {
  if (extension_of(path_) == ".csv") {
    fail(path_text(path_), ": a lesson lives in a JSON file; CSV is for 'read' and 'write'");
  }
}

std::optional<std::string> GuardedFile::contents() const {
  std::error_code unknown;
  if (!std::filesystem::exists(path_, unknown) && !unknown) return std::nullopt;
  return read_file(path_);
}

std::optional<Lesson> GuardedFile::read_if_changed() {
  const std::optional<std::string> bytes = contents();
  if (!bytes || digest_of(*bytes) == digest_) return std::nullopt;
  try {
    Document document = parse_document({.main = *bytes});
    Lesson* lesson = std::get_if<Lesson>(&document.contents);
    if (lesson == nullptr) fail("this is not a file of discern's; take it in with 'read'");
    digest_ = digest_of(*bytes);
    return std::move(*lesson);
  } catch (const Error& error) {
    fail(path_text(path_), ": ", error.what(), "; the file is left as it is");
  }
}

void GuardedFile::replace_with(const std::string& bytes) {
  write_file(path_, bytes);
  digest_ = digest_of(bytes);
}

void GuardedFile::write(const Lesson& lesson) {
  const std::string bytes = format_lesson_file(lesson);
  // Another Pd must not write between the check and the replacing.
  const FolderLock lock(path_.parent_path());
  if (const std::optional<std::string> found = contents(); found && digest_of(*found) != digest_) {
    fail(path_text(path_),
         ": another program has changed the file; send 'file' with its name to take their lesson, "
         "or 'write' with its name to keep this one");
  }
  replace_with(bytes);
}

void GuardedFile::overwrite(const Lesson& lesson) {
  const std::string bytes = format_lesson_file(lesson);
  const FolderLock lock(path_.parent_path());
  replace_with(bytes);
}

}  // namespace discern
