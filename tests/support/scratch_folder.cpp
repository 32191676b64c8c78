#include "tests/support/scratch_folder.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"

namespace discern::testing {

ScratchFolder::ScratchFolder()
    : path_((std::filesystem::temp_directory_path() / "discern-test-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr) fail("cannot make the folder ", path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ScratchFolder::write(const std::string& name, const std::string& contents) const {
  std::ofstream file(path_of(name), std::ios::binary);
  if (!(file << contents << std::flush)) fail("cannot write ", path_of(name));
}

std::string ScratchFolder::read(const std::string& name) const {
  const std::ifstream file(path_of(name), std::ios::binary);
  if (!file) fail("cannot read ", path_of(name));
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

}  // namespace discern::testing
