// Movements in files.
#pragma once

#include "core/formats/document.hpp"

namespace discern {

// A lesson of our own, or a table whose inputs are movements. An Error starts with the file's name.
Document read_movement_document(const FileRequest& request);

// The same for the bytes of one file.
Document parse_movement_document(const Sources& sources);

// A row for each frame, with its take, label and time.
std::string format_movements_csv(const Table& movements);

}  // namespace discern
