#pragma once

#include <string>

#include "tests/support/patch.hpp"

namespace discern::testing {

// Edits a patch as a person does, through the messages that Pd's window sends to its canvas.
class Editor {
 public:
  explicit Editor(Patch& patch);

  // The box whose top left corner is here.
  Editor& select(int x, int y);
  // "copy", "cut", "paste", "duplicate", "undo", "redo" or "selectall".
  Editor& menu(const std::string& command);
  Editor& retype(int x, int y, const std::string& typed);

 private:
  void click(int x, int y);

  Patch& patch_;
};

}  // namespace discern::testing
