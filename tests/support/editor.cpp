#include "tests/support/editor.hpp"

namespace discern::testing {
namespace {

std::string click(int x, int y, int keys = 0) {
  return text("mouse ", x, " ", y, " 1 ", keys, ", mouseup ", x, " ", y, " 1");
}

std::string click_on_nothing() { return click(2000, 2000); }

}  // namespace

std::string selecting_gesture(int x, int y) {
  constexpr int shift_key = 1;
  return text(click_on_nothing(), ", ", click(x + 15, y + 8, shift_key));
}

std::string retyping_gesture(int x, int y, const std::string& typed) {
  // A click on the box selects all of its text.
  std::string messages = text(click_on_nothing(), ", ", click(x + 15, y + 8));
  for (const char key : typed) append_text(messages, ", key 1 ", int{key}, " 0");
  return text(messages, ", ", click_on_nothing());
}

Editor::Editor(Patch& patch) : patch_(patch) { patch_.edit(editing_gesture); }

Editor& Editor::select(int x, int y) { return menu(selecting_gesture(x, y)); }

Editor& Editor::menu(const std::string& command) {
  patch_.edit(command);
  return *this;
}

Editor& Editor::retype(int x, int y, const std::string& typed) {
  return menu(retyping_gesture(x, y, typed));
}

}  // namespace discern::testing
