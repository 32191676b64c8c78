#include "tests/pd/scripted_pd.hpp"

#include <doctest/doctest.h>
#include <z_libpd.h>

#include <set>
#include <sstream>
#include <utility>

#include "tests/pd/child_process.hpp"
#include "tests/support/editor.hpp"

namespace discern::testing {
namespace {

// Its [r all] lets a script ask everyone when nobody is left.
constexpr const char* script_player =
    "#N canvas 0 50 450 300 12;\n"
    "#X obj 10 10 loadbang;\n#X msg 10 40 read script.txt \\, bang;\n#X obj 10 70 qlist;\n"
    "#X obj 200 10 r script;\n#X obj 200 40 print script;\n"
    "#X obj 300 10 r all;\n"
    "#X connect 0 0 1 0;\n#X connect 1 0 2 0;\n#X connect 3 0 4 0;\n";

}  // namespace

ScriptedPd& ScriptedPd::send(const std::string& messages) {
  append_text(script_, "5 ", messages, ";\n");
  return *this;
}

ScriptedPd& ScriptedPd::open() { return send("pd open test.pd " + folder_.path()); }

ScriptedPd& ScriptedPd::select(int x, int y) {
  return edit(editing_gesture).edit(selecting_gesture(x, y));
}

ScriptedPd& ScriptedPd::retype(int x, int y, const std::string& typed) {
  return edit(editing_gesture).edit(retyping_gesture(x, y, typed));
}

ScriptedPd& ScriptedPd::expect(const std::string& messages, const std::string& lines,
                               int source_line) {
  expectations_.push_back({lines, source_line});
  return send(messages).send("script check");
}

std::string ScriptedPd::console_of_script() const {
  start_pd();
  if (program_ != nullptr) {
    folder_.write("script.txt", script_ + "5 pd quit;\n");
    const ChildResult pd =
        run_child({program_, "-noprefs", "-batch", "-nosound", "-nomidi", "-nrt", "-stderr",
                   "-path", DISCERN_BUILD_DIR, folder_.path_of("player.pd")});
    INFO(pd.output);
    CHECK(pd.status == 0);
    return pd.output;
  }
  folder_.write("script.txt", script_);
  take_console();
  void* const player = libpd_openfile("player.pd", folder_.path().c_str());
  std::string console;
  while (console.find("script: end") == std::string::npos) {
    tick();
    for (const std::string& line : take_console()) append_text(console, line, "\n");
  }
  libpd_closefile(player);
  return console;
}

void ScriptedPd::play() {
  edit("menuclose 1").send("script end");
  folder_.write("player.pd", script_player);
  std::istringstream console(console_of_script());
  script_.clear();
  for (const Expectation& expected : std::exchange(expectations_, {})) {
    std::multiset<std::string> lines;
    for (std::string line; std::getline(console, line) && line != "script: check";) {
      const bool is_greeting = line.starts_with("discern ") || line.starts_with("saved to: ");
      if (!is_greeting) lines.insert(line.starts_with("seen: ") ? line.substr(6) : line);
    }
    std::string seen;
    for (const std::string& line : lines) append_text(seen, seen.empty() ? "" : ", ", line);
    CAPTURE(expected.source_line);
    CHECK(seen == expected.lines);
  }
}

}  // namespace discern::testing
