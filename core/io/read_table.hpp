#pragma once

#include <filesystem>

#include "core/data/table.hpp"

namespace discern {

// The labelled examples in a CSV file. Any failure is an Error that starts with the file's name.
Table read_table(const std::filesystem::path& path);

}  // namespace discern
