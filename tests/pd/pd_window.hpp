#pragma once

#include <string>
#include <vector>

#include "tests/common/scratch_folder.hpp"
#include "tests/pd/child_process.hpp"
#include "tests/pd/sanitizers.hpp"

// Pd itself cannot load a sanitized library.
#define WINDOW_TEST(sentence) TEST_CASE((sentence)*doctest::skip(DISCERN_SANITIZED))

namespace discern::testing {

// A real Pd with its windows, on a display of its own, with the built library on its path.
// Each call returns once Pd has dealt with it, and throws if Pd has crashed or hangs.
class PdWindow {
 public:
  using Window = std::string;  // Tk's name for it, which also receives the canvas's messages
  struct Pixel {
    int x = 0;
    int y = 0;
  };

  explicit PdWindow(const char* program = newest_pd_program);

  // What this Pd takes for the user's home folder.
  [[nodiscard]] const ScratchFolder& home() const { return home_; }

  Window open(const std::string& path);
  // Also discards any changes.
  void close(const Window& window);
  // The open patches and subpatches, oldest first.
  std::vector<Window> windows();

  // RECEIVER MESSAGE, as in "pd dsp 1".
  void send(const std::string& message);
  void click(const Window& window, Pixel place) { drag(window, {place}); }
  void drag(const Window& window, const std::vector<Pixel>& path);
  // Moves logical time on, faster than real time.
  void run(int milliseconds);

  // The text of the box with this top left corner, once it matches a pattern as below.
  std::string await_box(const Window& window, Pixel corner, const std::string& pattern);
  // Waits until the window draws a text that matches a pattern, in which * stands for anything.
  void await_text(const Window& window, const std::string& pattern);
  // These three hear a patch that open_and_listen() has opened. Levels are RMS in dB, where 100
  // is full scale. This one gives the highest since it was last called.
  double take_loudest();
  // Waits for sound above 50 dB, or returns at once if there was some since take_loudest().
  void await_sound();
  // Waits until the sound has died away, and forgets it.
  void await_silence();
  // The console's lines since the last call. Errors, also those of Tcl, start with "error: ".
  std::vector<std::string> take_console();

 private:
  // Runs a procedure of window-plugin.tcl, and returns its result.
  std::string call(const std::vector<std::string>& words);

  ScratchFolder home_;
  BackgroundChild display_;
  BackgroundChild pd_;
  std::vector<std::string> console_;
};

}  // namespace discern::testing
