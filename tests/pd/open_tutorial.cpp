#include "tests/pd/open_tutorial.hpp"

#include <doctest/doctest.h>
#include <fnmatch.h>

#include <chrono>

#include "core/base/error.hpp"

namespace discern::testing {
namespace {

constexpr int plot_pixels = 320;

std::string tutorial_file(const std::string& name) {
  return name.starts_with("/") ? name : "tutorials/" + name + ".pd";
}

}  // namespace

OpenTutorial::OpenTutorial(PdWindow& pd, const std::string& name)
    : pd_(pd),
      file_(read_patch_file(tutorial_file(name))),
      window_(open_and_listen(pd, tutorial_file(name))) {}

const FileBox& OpenTutorial::box(const char* words, int which) const {
  for (const FileBox& each : file_.inside) {
    if (each.kind != "text" && each.mentions(words) && which-- == 0) return each;
  }
  fail("the tutorial has no box '", words, "'");
}

void OpenTutorial::click(const char* words, int which) {
  pd_.click(window_, box(words, which).at(8, 8));
}

void OpenTutorial::slide(const char* words, int pixels) {
  const FileBox& slider = box(words);
  pd_.drag(window_, {slider.at(8, 8), slider.at(8 + pixels, 8)});
}

std::vector<PdWindow::Pixel> OpenTutorial::in_plot(const std::vector<Place>& places) const {
  const FileBox& plot = box(" discern.plot;");
  std::vector<PdWindow::Pixel> path;
  path.reserve(places.size());
  for (const Place& place : places) {
    path.push_back(plot.at(static_cast<int>(plot_pixels * place.x),
                           static_cast<int>(plot_pixels * (1 - place.y))));
  }
  return path;
}

void OpenTutorial::drag_in_plot(const std::vector<Place>& places) {
  pd_.drag(window_, in_plot(places));
}

void OpenTutorial::draw_in_plot(const std::vector<Place>& places, int step_ms) {
  const std::vector<PdWindow::Pixel> path = in_plot(places);
  pd_.send(text(window_, " mouse ", path.front().x, " ", path.front().y, " 1 0"));
  for (const PdWindow::Pixel& pixel : path) {
    pd_.send(text(window_, " motion ", pixel.x, " ", pixel.y, " 0"));
    pd_.run(step_ms);
  }
  pd_.send(text(window_, " mouseup ", path.back().x, " ", path.back().y, " 1"));
}

PdWindow::Pixel OpenTutorial::in_panel(const std::string& name) const {
  // The panel shows its patch from this margin on. The controls of [discern.regress] are stored
  // further down, and moved up when they are needed.
  constexpr int margin = 20;
  constexpr int stored_lower_by = 400;
  const FileBox panel = read_patch_file("discern.panel.pd");
  const PdWindow::Pixel inside = box_in(panel, text("-", name, "-used ").c_str()).at(8, 8);
  return box(" discern.panel").at(inside.x - margin, inside.y % stored_lower_by - margin);
}

void OpenTutorial::click_in_panel(const std::string& name) { pd_.click(window_, in_panel(name)); }

void OpenTutorial::slide_in_panel(const std::string& name, int pixels) {
  const PdWindow::Pixel from = in_panel(name);
  pd_.drag(window_, {from, {from.x + pixels, from.y}});
}

std::string OpenTutorial::await_shown(const char* words, const std::string& pattern, int which) {
  return pd_.await_box(window_, box(words, which).corner, pattern);
}

void OpenTutorial::ask_until_shown(const std::function<void()>& ask, const char* words,
                                   const std::string& pattern, int which) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (true) {
    ask();
    pd_.run(10);
    const std::string shown = await_shown(words, "*", which);
    if (fnmatch(pattern.c_str(), shown.c_str(), 0) == 0) return;
    if (std::chrono::steady_clock::now() > deadline)
      fail("expected '", pattern, "', but the box shows '", shown, "'");
  }
}

void OpenTutorial::await_text(const std::string& pattern) { pd_.await_text(window_, pattern); }

void OpenTutorial::finish(const std::string& next) {
  click(text(" ", next, ".pd;").c_str());
  const std::vector<PdWindow::Window> open = pd_.windows();
  CHECK(open.size() == 2);
  pd_.send("pd dsp 0");
  for (const PdWindow::Window& each : open) pd_.close(each);
  for (const std::string& line : pd_.take_console())
    CHECK_MESSAGE(!line.starts_with("error"), line);
}

}  // namespace discern::testing
