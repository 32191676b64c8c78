#include "core/io/read_table.hpp"

#include <string>

#include "core/base/error.hpp"
#include "core/io/csv.hpp"
#include "core/io/file.hpp"

namespace discern {

Table read_table(const std::filesystem::path& path) {
  const std::string contents = read_file(path);
  try {
    return parse_csv(contents);
  } catch (const Error& error) {
    fail(path_text(path), ": ", error.what());
  }
}

}  // namespace discern
