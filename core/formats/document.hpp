// Reading and writing any kind of file. Its contents, more than its name, tell the kind.
#pragma once

#include <filesystem>
#include <variant>

#include "core/formats/import/imports.hpp"
#include "core/formats/native/lesson.hpp"

namespace discern {

struct Document {
  std::variant<Table, Lesson> contents;  // our own files hold a Lesson
  Notes notes;

  // Just the examples. Throws an Error if there are none.
  [[nodiscard]] Table into_table() &&;
};

// The bytes of the files that a document is read from.
struct Sources {
  std::string_view main;
  std::optional<std::string_view> labels = {};  // for tools that keep them apart
  bool named_csv = false;
  std::string_view wekinator_config = {};
  std::optional<Label> as = {};  // for every row of a file that has no labels
  std::size_t outputs = 0;       // as in a FileRequest
};

Document parse_document(const Sources& sources);
bool is_parted_by_spaces(std::string_view bytes, bool named_csv);

// The files that a message names.
struct FileRequest {
  std::filesystem::path path;
  std::filesystem::path labels;  // may be empty
  std::optional<Label> as;
  std::size_t outputs = 0;  // from 'outputs N': the last columns that are outputs; 0 if not given
};

// Gives the bytes of the files to `parse`. An Error starts with the file's name.
Document read_sources(const FileRequest& request, Document (*parse)(const Sources&));

// An Error starts with the file's name. `labels` may be empty.
Document read_document(const std::filesystem::path& path, const std::filesystem::path& labels = {},
                       const std::optional<Label>& as = {});

// The examples if the name ends in .csv, and otherwise the whole lesson as JSON.
void write_document(const std::filesystem::path& path, const Lesson& lesson);

}  // namespace discern
