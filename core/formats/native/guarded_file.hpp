#pragma once

#include <atomic>
#include <filesystem>
#include <optional>

#include "core/formats/native/lesson.hpp"

namespace discern {

// A lesson's file that is never overwritten unseen: a write is refused unless the file still holds
// what was last read from it or written to it. Reads and writes must not overlap.
class GuardedFile {
 public:
  explicit GuardedFile(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Of the contents that were last seen; 0 if there were none. Any thread may ask.
  [[nodiscard]] std::uint32_t digest() const { return digest_; }

  // Nothing if the file is missing, or holds what was last seen. Throws an Error if it is no lesson
  // that this version can read.
  std::optional<Lesson> read_if_changed();
  void write(const Lesson& lesson);
  // Whatever the file holds now.
  void overwrite(const Lesson& lesson);

 private:
  [[nodiscard]] std::optional<std::string> contents() const;
  void replace_with(const std::string& bytes);

  std::filesystem::path path_;
  std::atomic<std::uint32_t> digest_ = 0;
};

}  // namespace discern
