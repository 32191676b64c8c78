#pragma once

#include <string>
#include <vector>

#include "tests/common/scratch_folder.hpp"

namespace discern::testing {

// Plays one script, with a few ticks between its steps, to libpd or to a real Pd without a window.
// The script works on the patch test.pd in folder().
class ScriptedPd {
 public:
  // The program, or none for libpd.
  explicit ScriptedPd(const char* program) : program_(program) {}

  [[nodiscard]] const char* program() const { return program_; }
  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }

  // RECEIVER MESSAGE, with commas and semicolons as in a message box.
  ScriptedPd& send(const std::string& messages);
  ScriptedPd& edit(const std::string& messages) { return send("pd-test.pd " + messages); }
  ScriptedPd& open();
  ScriptedPd& save() { return edit("menusave"); }
  // Closes the patch without saving, and opens it again.
  ScriptedPd& reopen() { return edit("menuclose 1").open(); }
  // As those of Editor.
  ScriptedPd& select(int x, int y);
  ScriptedPd& retype(int x, int y, const std::string& typed);

  // After these messages, the console must have shown these lines since the last expectation.
  // They are sorted and joined by commas, and `[print seen]` leaves out its name.
  ScriptedPd& expect(const std::string& messages, const std::string& lines,
                     int source_line = __builtin_LINE());
  // Runs the steps so far, checks the expectations, and closes the patch.
  void play();

 private:
  struct Expectation {
    std::string lines;
    int source_line;
  };

  [[nodiscard]] std::string console_of_script() const;

  const char* program_;
  ScratchFolder folder_;
  std::string script_;
  std::vector<Expectation> expectations_;
};

}  // namespace discern::testing
