// The temporary files through which write_file() replaces others.
#pragma once

#include <cstdio>
#include <filesystem>

namespace discern {

std::filesystem::path new_draft_path(const std::filesystem::path& folder);

// Marks a draft as in use until it is closed or its process dies. Call it before the first write.
void lock_draft(std::FILE* draft);

// Deletes the drafts that killed programs left in a folder.
void remove_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace discern
