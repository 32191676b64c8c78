#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "core/formats/files/file.hpp"
#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

using Names = std::set<std::string>;

std::vector<std::string> lines_of(const std::string& name) {
  std::vector<std::string> lines;
  std::ifstream file(DISCERN_SOURCE_DIR "/" + name);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  REQUIRE(!lines.empty());
  return lines;
}

// The comments in the left column of a reference's tables of messages and parameters.
Names names_in_patch(const std::string& name) {
  Names names;
  for (const std::string& line : lines_of("help-patches/" + name)) {
    std::istringstream words(line.starts_with("#X text 15 ") ? line.substr(11) : "");
    if (std::string y, word; words >> y >> word) names.insert(word.substr(0, word.find(',')));
  }
  return names;
}

// The first cells of the tables under a heading of the manual.
Names names_in_manual(const std::string& heading) {
  Names names;
  bool inside = false;
  for (const std::string& line : lines_of("docs/reference.md")) {
    if (line.starts_with("## ")) inside = line == "## " + heading;
    if (inside && line.starts_with("| `"))
      names.insert(line.substr(3, line.find_first_of(" `", 3) - 3));
  }
  return names;
}

void check_documented(const std::string& object, const std::string& typed, int inlets, int outlets,
                      const Names& lacks = {}) {
  CAPTURE(object);
  Names declared;
  for (const Output& line : Box(typed, inlets, outlets).send("help").outputs)
    declared.insert(to_text(line.message.atoms.at(0)));
  Names in_patch = names_in_patch(object + "-help.pd");
  Names in_manual = names_in_manual("`[" + object + "]`");
  if (outlets == 4) {
    in_patch.merge(names_in_patch("discern-protocol.pd"));
    in_manual.merge(names_in_manual("Every classifier"));
  }
  for (const std::string& name : lacks) CHECK(in_patch.erase(name) + in_manual.erase(name) == 2);
  CHECK(!declared.empty());
  CHECK(in_patch == declared);
  CHECK(in_manual == declared);
}

}  // namespace

TEST_CASE(
    "the help patches and the manual name exactly the messages and parameters that there are") {
  for (const char* object : classifiers) check_documented(object, object, 2, 4);
  for (const char* object : {"discern.gesture", "discern.timbre~"})
    check_documented(object, object, 1, 3);
  check_documented("discern.motion", "discern.motion", 1, 4,
                   {"plane", "planes", "probe", "scale", "balance", "strict", "reject", "hold",
                    "onchange", "blend", "nearest", "cluster"});
  check_documented(
      "discern.sound~", "discern.sound~", 1, 4,
      {"plane", "planes", "probe", "scale", "balance", "strict", "hold", "onchange", "blend"});
  check_documented(
      "discern.regress", "discern.regress", 2, 4,
      {"assign", "remove", "relabel", "cluster", "nearest", "plane", "planes", "probe", "scale",
       "balance", "strict", "reject", "minconfidence", "hold", "onchange", "scores", "blend"});
  check_documented("discern.plot", "discern-plot-engine", 1, 3);
}

TEST_CASE(
    "every patch opens with DSP off, takes a click on each message box, and never asks to be "
    "saved") {
  for (const std::string& name : shipped_patches()) {
    if (name == "discern.plot.pd" || name == "discern.panel.pd")
      continue;  // opened inside the others
    CAPTURE(name);
    ShippedPatch patch(name);
    CHECK(ShippedPatch::errors() == "");
    CHECK(pd_getdspstate() == 0);
    patch.click_every_message([](const std::string& message) {
      CAPTURE(message);
      const std::string errors = ShippedPatch::errors();
      // Undo and redo say so when there is nothing for them to do, and so does a take with no
      // sound.
      CHECK((errors.empty() || errors.find("there is nothing to " + message) != std::string::npos ||
             errors.find("the take was silent") != std::string::npos));
    });
    CHECK_FALSE(patch.is_unsaved());
  }
}

TEST_CASE(
    "the plot draws any label as text, thins a large set, and follows edits that send no reply") {
  ShippedPatch patch("discern.plot-help.pd");
  patch.send("discern.linear", "relabel kick [exit]\\;$1, remove hat");
  CHECK(patch.plot_words().size() == 3);
  CHECK(patch.plot_words()[0].starts_with("[exit]"));
  std::string lesson = "clear";
  for (int i = 0; i < 3000; ++i)
    append_text(lesson, ", add ", i % 2, " ", i % 2 + i % 7 / 9.0, " ", i % 11);
  patch.send("discern.linear", lesson);
  CHECK(patch.plot_shapes() > 400);
  CHECK(patch.plot_shapes() < 700);
}

TEST_CASE("the help of [discern.sound~] teaches each lesson at a click, then names and draws it") {
  ShippedPatch patch("discern.sound~-help.pd");
  const auto check_lesson = [&](int button, const std::vector<std::string>& sounds) {
    patch.send("bng", "bang", button);
    patch.run(8000);
    patch.send("discern.sound~", "wait", 1);
    for (const std::string& sound : sounds) {
      patch.send("symbol " + sound, "bang", 1);  // the first is in the lesson
      patch.run(700);
      CHECK(patch.shown("symbolatom") == sound);
    }
    // The background, three marks in the legend, and nine examples.
    CHECK(patch.plot_shapes() == 13);
  };
  check_lesson(0, {"kick", "snare", "hat"});
  check_lesson(1, {"hum", "reed", "hiss"});
  patch.drag_in_plot({{0.2, 0.2}, {0.8, 0.8}});
  CHECK(ShippedPatch::errors() == "");
}

TEST_CASE("the plot teaches a classifier with a label, and [discern.regress] without") {
  for (const auto& [object, wrong, cause] : {std::tuple{"discern.knn", "teach", "label is missing"},
                                             {"discern.regress", "teach a", "has no labels"}}) {
    Box plot("discern-plot-engine", 1, 3);
    for (Message line : Box(object).send("map, wait").reports("map")) {
      line.atoms.insert(line.atoms.begin(), std::exchange(line.selector, "reply"));
      plot.send(line);
    }
    CHECK(plot.send(wrong).from(Outlet::reason).find(cause) != std::string::npos);
  }
}

TEST_CASE("the help of [discern.regress] plays its poses from the mouse, and learns a new one") {
  ShippedPatch patch("discern.regress-help.pd");
  const auto pitch_at = [&](double x, double y) {
    patch.drag_in_plot({{x, y}});
    return std::stod(patch.shown("listbox"));
  };
  CHECK(pitch_at(0.15, 0.85) == doctest::Approx(79).epsilon(0.01));
  CHECK(pitch_at(0.85, 0.2) == doctest::Approx(45).epsilon(0.01));
  CHECK(patch.plot_words().at(0) == "output 0, from 40 to 79");
  patch.click("output 2");
  CHECK(patch.plot_words().at(0) == "output 2, from 0 to 14");

  patch.send("hsl", "82");
  patch.click("teach");
  patch.drag_in_plot({{0.5, 0.1}});
  patch.click("ask");
  CHECK(pitch_at(0.15, 0.15) == doctest::Approx(40).epsilon(0.01));
  CHECK(pitch_at(0.5, 0.1) == doctest::Approx(82).epsilon(0.01));
  CHECK(ShippedPatch::errors() == "");
}

TEST_CASE("the help of [discern.knn] finds the nearest grain of its corpus") {
  ShippedPatch patch("discern.knn-help.pd");
  for (int time = 0; time < 2; ++time) {
    patch.click("clear, bang");
    // The features of the second grain.
    CHECK(patch.ask_classifier(1, "55 61") == text("nearest ", 100 * time + 1, " grain 0\n"));
  }
  CHECK(ShippedPatch::errors() == "");
}

TEST_CASE("the help of [discern.motion] names each gesture that it plays") {
  ShippedPatch patch("discern.motion-help.pd");
  for (const std::string gesture : {"circle", "zigzag", "vee"}) {
    patch.click("symbol " + gesture);
    patch.run(2500);
    CHECK(patch.shown("symbolatom") == gesture);
  }
  CHECK(ShippedPatch::errors() == "");
}

TEST_CASE(
    "a drag in the plot teaches a gesture, which a saved copy keeps instead of the built-in ones") {
  const ScratchFolder folder;
  folder.write("mine.pd", read_file(shipped_path("discern.motion-help.pd")));
  const auto check_legend = [](const ShippedPatch& patch) {
    REQUIRE(patch.plot_words().size() == 2);
    CHECK(patch.plot_words()[0] == "mine");
  };
  {
    ShippedPatch patch(folder.path_of("mine.pd"));
    patch.send("discern.motion", "clear", 1);
    patch.click("teach mine");
    patch.drag_in_plot({{0.1, 0.1}, {0.3, 0.8}, {0.6, 0.2}, {0.9, 0.9}});
    patch.run(1000);
    check_legend(patch);
    patch.save();
  }
  ShippedPatch patch(folder.path_of("mine.pd"));
  patch.run(1000);
  check_legend(patch);
  CHECK(ShippedPatch::errors() == "");
}

TEST_CASE("the plot draws a trail behind the frames, and begins another after a pause") {
  ShippedPatch patch("discern.motion-help.pd");
  patch.run(2000);
  const int takes = patch.plot_shapes();
  patch.send("discern.motion", "0.1 0.1, 0.2 0.1, 0.3 0.1, 0.4 0.1", 1);
  patch.run(1000);
  CHECK(patch.plot_shapes() == takes + 3);
  patch.send("discern.motion", "0.1 0.9, 0.2 0.9", 1);
  patch.run(1000);
  CHECK(patch.plot_shapes() == takes + 1);
}

TEST_CASE("a plot that is connected after it was made finds its learner before the first drag") {
  const ScratchFolder folder;
  folder.write("late.pd",
               "#N canvas 0 0 600 500 12;\n#X declare -lib discern;\n"
               "#X obj 0 0 discern.motion;\n#X obj 0 50 discern.plot;\n"
               "#X obj 400 0 spigot;\n#X msg 400 50 1;\n#X connect 0 3 1 0;\n#X connect 1 0 2 0;\n"
               "#X connect 2 0 0 0;\n#X connect 3 0 2 1;\n");
  ShippedPatch patch(folder.path_of("late.pd"));
  CHECK(ShippedPatch::errors() == "");
  CHECK(patch.plot_words().empty());
  patch.click("1");
  patch.run(1000);
  patch.send("discern.motion", "wait");
  REQUIRE(!patch.plot_words().empty());
  CHECK(patch.plot_words().back().ends_with("drag: play"));
}

TEST_CASE("a map shows each cell's answer, in the input's own units") {
  Box box("discern.linear");
  const Reply reply = box.send("plane a 1 0 -5, plane b 0 0 0, map range 0 20 -1 1, wait");
  CHECK(reply.report("map across").text() == "map across 20 0");
  const std::vector<double> cells = reply.report("map regions").numbers(1);
  CHECK(std::ranges::count(cells, 1) == 80 * 20);
  CHECK(cells[19] == 1);
  CHECK(cells[20] == 0);
  CHECK(box.send("strict 1, plane a 1 0 -6, wait").transcript() == "4: map stale");
  check_refusal(box.send("map features 0 2, wait"), "no feature 2");
}

TEST_CASE("with many features, the map finds the directions that part the classes") {
  Box box("discern.mindist");
  box.add(draw({.per_class = 30, .features = 12}));
  const Reply reply = box.send("wait, map, wait");
  const std::vector<double> cells = reply.report("map regions").numbers(1);
  const std::vector<double> marks = reply.report("map examples").numbers(1);
  REQUIRE(marks.size() == 3 * 90);
  for (std::size_t i = 0; i < marks.size(); i += 3) {
    CHECK(cells.at(static_cast<std::size_t>(80 * (1 - marks[i + 1])) * 80 +
                   static_cast<std::size_t>(80 * marks[i])) == marks[i + 2]);
  }
}

}  // namespace discern::testing
