#include "tests/common/scratch_folder.hpp"

#include <filesystem>
#include <fstream>
#include <random>

#include "core/base/error.hpp"
#include "core/formats/files/file.hpp"

namespace discern::testing {

ScratchFolder::ScratchFolder()
    : path_(text(path_text(std::filesystem::temp_directory_path() / "discern-test-"),
                 std::random_device()())) {
  if (!std::filesystem::create_directory(discern::path_of(path_)))
    fail("cannot make the folder ", path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(discern::path_of(path_), ignored);
}

void ScratchFolder::write(const std::string& name, const std::string& contents) const {
  std::ofstream file(discern::path_of(path_of(name)), std::ios::binary);
  if (!(file << contents << std::flush)) fail("cannot write ", path_of(name));
}

std::string ScratchFolder::read(const std::string& name) const {
  return read_file(discern::path_of(path_of(name)));
}

}  // namespace discern::testing
