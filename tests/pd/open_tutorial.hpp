// A tutorial in Pd's window, worked with the mouse as its reader would.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/pd/patch_file.hpp"

namespace discern::testing {

// Boxes are found by words of their line in the patch file, counted from 0 if several have them.
class OpenTutorial {
 public:
  // In a plot, from 0 to 1 rightwards and upwards.
  struct Place {
    double x = 0;
    double y = 0;
  };

  // The name has no folder and no ending, as in "play-6-corpus", or is the full path of a copy.
  OpenTutorial(PdWindow& pd, const std::string& name);

  [[nodiscard]] const PdWindow::Window& window() const { return window_; }
  [[nodiscard]] int box_count() const { return file_.box_count; }
  [[nodiscard]] const FileBox& box(const char* words, int which = 0) const;

  void click(const char* words, int which = 0);
  // Drags a horizontal slider by some pixels.
  void slide(const char* words, int pixels);
  void drag_in_plot(const std::vector<Place>& places);
  // A drag that takes some logical time from each place to the next, as a gesture must.
  void draw_in_plot(const std::vector<Place>& places, int step_ms);
  // A GUI object of the panel by its name in discern.panel.pd, such as "record0" or "dice".
  void click_in_panel(const std::string& name);
  void slide_in_panel(const std::string& name, int pixels);
  // What a number, symbol or list box shows, once that matches a pattern.
  std::string await_shown(const char* words, const std::string& pattern, int which = 0);
  // Asks again until the box matches, since a question may come before the training has ended.
  void ask_until_shown(const std::function<void()>& ask, const char* words,
                       const std::string& pattern, int which = 0);
  void await_text(const std::string& pattern);
  // Checks that there was no error, and that the link to the next tutorial opens one. Closes both.
  void finish(const std::string& next);

 private:
  [[nodiscard]] std::vector<PdWindow::Pixel> in_plot(const std::vector<Place>& places) const;
  [[nodiscard]] PdWindow::Pixel in_panel(const std::string& name) const;

  PdWindow& pd_;
  FileBox file_;
  PdWindow::Window window_;
};

}  // namespace discern::testing
