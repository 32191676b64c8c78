#include "tests/pd/pd_window.hpp"

#include <sstream>
#include <utility>

#include "core/base/error.hpp"

namespace discern::testing {
namespace {

constexpr const char* remote_control_folder = DISCERN_SOURCE_DIR "/tests/pd/remote-control";

// Puts a backslash before each of some characters.
std::string with_backslashes(const std::string& word, std::string_view special) {
  std::string escaped;
  for (const char character : word) {
    if (special.find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

}  // namespace

// Xvfb picks a free display, and prints its number when it is ready.
PdWindow::PdWindow(const char* program)
    : display_({"Xvfb", "-displayfd", "4", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"}),
      pd_({"env", "DISPLAY=:" + display_.read_line(), "HOME=" + home_.path(),
           "XDG_CACHE_HOME=" + home_.path(), "XDG_CONFIG_HOME=" + home_.path(), program, "-noprefs",
           "-nosound", "-nomidi", "-nrt", "-path", DISCERN_BUILD_DIR, "-path",
           remote_control_folder}) {
  call({"start", remote_control_folder});
  console_.clear();
}

PdWindow::Window PdWindow::open(const std::string& path) { return call({"open_patch", path}); }

void PdWindow::close(const Window& window) { call({"close_window", window}); }

std::vector<PdWindow::Window> PdWindow::windows() {
  std::istringstream names(call({"windows"}));
  std::vector<Window> all;
  for (Window name; names >> name;) all.push_back(name);
  return all;
}

void PdWindow::send(const std::string& message) { call({"pdsend", message}); }

void PdWindow::drag(const Window& window, const std::vector<Pixel>& path) {
  std::string places;
  for (const Pixel& place : path) append_text(places, place.x, " ", place.y, " ");
  call({"drag", window, places});
}

void PdWindow::run(int milliseconds) { call({"run", text(milliseconds)}); }

std::string PdWindow::await_box(const Window& window, Pixel corner, const std::string& pattern) {
  return call({"await_box", window, text(corner.x), text(corner.y), pattern});
}

void PdWindow::await_text(const Window& window, const std::string& pattern) {
  call({"await_text", window, pattern});
}

double PdWindow::take_loudest() { return std::stod(call({"take_loudest"})); }

void PdWindow::await_sound() { call({"await_sound"}); }

void PdWindow::await_silence() { call({"await_silence"}); }

std::vector<std::string> PdWindow::take_console() { return std::exchange(console_, {}); }

std::string PdWindow::call(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += with_backslashes(word, " \\\"{}[]$;") + " ";
  pd_.write_line(command);
  while (true) {
    const std::string line = pd_.read_line();
    std::string rest = line.substr(line.find(' ') + 1);
    if (line.starts_with("done ")) return rest;
    if (line.starts_with("failed ")) fail(command, "failed: ", rest);
    console_.push_back(rest);
  }
}

}  // namespace discern::testing
