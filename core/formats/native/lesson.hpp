// A learner's examples, settings and model, and its two stored forms. docs/format.md describes
// them.
#pragma once

#include <string>
#include <string_view>

#include "core/data/configuration.hpp"
#include "core/data/dataset.hpp"
#include "core/methods/trained_model.hpp"

namespace discern {

inline constexpr unsigned format_version = 2;

// Throws an Error that names a version that this release cannot read.
void check_format_version(std::size_t found);

struct Lesson {
  std::string method = {};
  StoredSettings settings = {};
  Dataset examples = {};
  TrainedModelPtr model = {};  // may be null
  bool behind = false;         // the model has not learnt the latest edits
  // For a lesson that could not be written to its file: that file's digest at the time.
  std::uint32_t file_digest = 0;
};

// JSON, with one example on each line.
std::string format_lesson_file(const Lesson& lesson);

// For a patch. An edit changes the head, and only the blocks that hold what was edited.
struct PackedLesson {
  std::string head;                      // the same tree as CBOR, without the examples
  std::vector<std::string> blocks;       // the examples, as rows of bytes
  std::vector<RecordingPtr> recordings;  // one for each block, or none
};
PackedLesson pack_lesson(const Lesson& lesson);
std::string recording_bytes(const Recording& recording);
// `rows` are the blocks, each followed by its recording's bytes. A head of version 1 holds the
// examples itself.
Lesson unpack_lesson(std::string_view head, std::string_view rows);

}  // namespace discern
