// What a patch file holds and where, so that a test can click it in a window.
#pragma once

#include <string>
#include <vector>

#include "tests/pd/pd_window.hpp"

namespace discern::testing {

// A box of a patch file, or the patch itself.
struct FileBox {
  std::string kind;  // msg, subpatch, or an object's name
  std::string line;
  PdWindow::Pixel corner;
  std::vector<FileBox> inside;
  bool is_graph = false;
  int number = -1;    // as in a connect message, for a line that makes a box
  int box_count = 0;  // inside, and so the number of the next that is made

  [[nodiscard]] bool mentions(const char* words) const {
    return line.find(words) != std::string::npos;
  }
  [[nodiscard]] PdWindow::Pixel at(int right, int down) const {
    return {corner.x + right, corner.y + down};
  }
};

// A shipped patch by its name, or a copy by its full path.
FileBox read_patch_file(const std::string& name);

// The first box whose line in the file has these words.
const FileBox& box_in(const FileBox& canvas, const char* words);

// Opens such a patch, and gives the ears of `pd` a copy of what goes to its [dac~] boxes.
PdWindow::Window open_and_listen(PdWindow& pd, const std::string& name);

}  // namespace discern::testing
