#include "tests/support/editor.hpp"

namespace discern::testing {

Editor::Editor(Patch& patch) : patch_(patch) { patch_.edit("vis 1, map 1, editmode 1"); }

void Editor::click(int x, int y) {
  patch_.edit(text("mouse ", x, " ", y, " 1 0, mouseup ", x, " ", y, " 1"));
}

Editor& Editor::select(int x, int y) {
  click(2000, 2000);
  patch_.edit(text("mouse ", x - 3, " ", y + 5, " 1 0, motion ", x + 3, " ", y + 7, " 0, mouseup ",
                   x + 3, " ", y + 7, " 1"));
  return *this;
}

Editor& Editor::menu(const std::string& command) {
  patch_.edit(command);
  return *this;
}

Editor& Editor::retype(int x, int y, const std::string& typed) {
  click(2000, 2000);
  click(x + 15, y + 8);  // selects all of its text
  for (const char key : typed) patch_.edit(text("key 1 ", int{key}, " 0"));
  click(2000, 2000);
  return *this;
}

}  // namespace discern::testing
