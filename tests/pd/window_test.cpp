// The shipped patches in a real Pd with its windows, where Pd runs drawing code that libpd skips.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "core/base/error.hpp"
#include "tests/pd/patch_file.hpp"
#include "tests/pd/pd_window.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

// Long enough for a plot to ask for its map.
constexpr int after_click_ms = 50;

bool is_for_clicking(const FileBox& box) {
  static const std::set<std::string> controls{
      "bng", "tgl", "hsl", "vsl", "hradio", "vradio", "nbx", "floatatom", "symbolatom", "listbox"};
  // A message with a $ is filled in by other boxes, and a test opens no network port.
  if (box.kind == "msg") return !box.mentions("$");
  return controls.contains(box.kind) && !box.mentions("port");
}

void check_no_error(PdWindow& pd) {
  for (const std::string& line : pd.take_console()) {
    // Undo and redo say so when there is nothing for them to do.
    if (line.find("there is nothing to ") != std::string::npos) continue;
    // No microphone is there to record from.
    if (line.find("the take was silent") != std::string::npos) continue;
    CHECK_MESSAGE(!line.starts_with("error"), line);
  }
}

void close_windows_after(PdWindow& pd, const PdWindow::Window& kept) {
  for (auto open = pd.windows(); open.back() != kept; open = pd.windows()) pd.close(open.back());
}

void click_through(PdWindow& pd, const PdWindow::Window& window, const FileBox& canvas,
                   bool only_open) {
  // A subpatch that quits Pd is for batch runs.
  for (const FileBox& box : canvas.inside) only_open = only_open || box.mentions("pd quit");
  for (const FileBox& box : canvas.inside) {
    CAPTURE(box.line);
    if (box.kind == "subpatch" && !box.is_graph) {
      pd.click(window, box.at(8, 8));
      const PdWindow::Window opened = pd.windows().back();
      REQUIRE(opened != window);
      click_through(pd, opened, box, only_open);
    } else if (box.kind == "discern.plot") {
      pd.drag(window, {box.at(60, 60), box.at(160, 200), box.at(260, 80)});
    } else if (is_for_clicking(box) && !only_open) {
      pd.click(window, box.at(8, 8));
    } else {
      continue;
    }
    pd.run(after_click_ms);
    close_windows_after(pd, window);
    check_no_error(pd);
  }
}

}  // namespace

WINDOW_TEST("in the newest Pd, every patch and subpatch opens, is clicked and closes cleanly") {
  PdWindow pd;
  for (const std::string& name : shipped_patches()) {
    INFO(name);
    const FileBox patch = read_patch_file(name);
    const PdWindow::Window window = pd.open(shipped_path(name));
    // A plot's footer names what a click does, unless it shows the pad.
    const auto holds = [&](const char* words) {
      return std::ranges::any_of(patch.inside, [&](auto& box) { return box.mentions(words); });
    };
    const char* footer = "*click: ask";
    if (holds(" discern.motion") || holds(" discern.regress")) footer = "*drag: *";
    if (name == "discern.sound~-help.pd") footer = "*noisier upwards";
    if (holds(" discern.plot;") && !holds("view pad;")) pd.await_text(window, footer);
    check_no_error(pd);
    // The plot's own messages are its machinery.
    click_through(pd, window, patch, name == "discern.plot.pd" || name == "discern.panel.pd");
    pd.send("pd dsp 0");
    pd.close(window);
    check_no_error(pd);
    CHECK(pd.windows().empty());
  }
}

WINDOW_TEST("in the oldest and the newest Pd, the mouse teaches understand 1 and gets answers") {
  const std::string name = "tutorials/understand-1-two-classes.pd";
  const FileBox patch = read_patch_file(name);
  const FileBox plot = box_in(patch, " discern.plot;");
  for (const char* program : {system_pd, newest_pd_program}) {
    INFO(std::string(program));
    PdWindow pd(program);
    const PdWindow::Window window = pd.open(shipped_path(name));
    pd.await_text(window, "*click: ask");
    for (const auto& [message, x] : {std::pair{"teach soft", 60}, {"teach loud", 260}}) {
      pd.click(window, box_in(patch, message).at(8, 8));
      pd.await_text(window, text("*click: ", message));
      pd.drag(window, {plot.at(x, 80), plot.at(x + 10, 160), plot.at(x, 240)});
    }
    pd.click(window, box_in(patch, " ask;").at(8, 8));
    // The legend names both classes, so the answers are read from a box of the test's own.
    pd.send(window + " obj 700 540 print answer");
    pd.send(window + " connect 21 0 31 0");
    pd.await_text(window, "loud*");
    check_no_error(pd);
    pd.click(window, plot.at(40, 150));
    pd.click(window, plot.at(290, 150));
    CHECK(pd.take_console() ==
          std::vector<std::string>{"answer: symbol soft", "answer: symbol loud"});
  }
}

}  // namespace discern::testing
