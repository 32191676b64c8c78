#pragma once

#include <string>

#include "tests/support/patch.hpp"

namespace discern::testing {

// The messages that Pd's window sends to its canvas. X and y are a box's top left corner.
inline constexpr const char* editing_gesture = "vis 1, map 1, editmode 1";
std::string selecting_gesture(int x, int y);
std::string retyping_gesture(int x, int y, const std::string& typed);

// Edits a patch as a person does, through those messages.
class Editor {
 public:
  explicit Editor(Patch& patch);

  // The box whose top left corner is here.
  Editor& select(int x, int y);
  // "copy", "cut", "paste", "duplicate", "undo", "redo" or "selectall".
  Editor& menu(const std::string& command);
  Editor& retype(int x, int y, const std::string& typed);

 private:
  Patch& patch_;
};

}  // namespace discern::testing
