// The steps of the Understand path, in order, with the mouse in the newest Pd.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/pd/open_tutorial.hpp"

namespace discern::testing {
namespace {

constexpr const char* label_atom = "#X symbolatom ";
constexpr const char* number_atom = "#X floatatom ";

void ask_three(OpenTutorial& patch, const char* message, const char* atom, const char* pattern) {
  for (int object = 0; object < 3; ++object)
    patch.ask_until_shown([&] { patch.click(message); }, atom, pattern, object);
}

void teach_two_classes(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-1-two-classes");
  patch.await_text("*click: ask");
  patch.click("teach soft");
  patch.drag_in_plot({{0.2, 0.3}, {0.2, 0.5}, {0.25, 0.7}});
  patch.click("teach loud");
  patch.drag_in_plot({{0.8, 0.3}, {0.8, 0.5}, {0.75, 0.7}});
  patch.await_text("loud*");
  patch.click(" ask;");
  patch.ask_until_shown([&] { patch.drag_in_plot({{0.9, 0.5}}); }, label_atom, "loud");
  patch.ask_until_shown([&] { patch.drag_in_plot({{0.1, 0.5}}); }, label_atom, "soft");
  patch.click(" undo;");
  patch.click(" redo;");
  patch.ask_until_shown([&] { patch.drag_in_plot({{0.9, 0.5}}); }, label_atom, "loud");
  patch.finish("understand-2-one-plane");
}

void turn_one_plane(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-2-one-plane");
  patch.await_text("*click: ask");
  for (const auto& [pixels, answer] : {std::pair{250, "yes"}, {-250, "no"}}) {
    patch.slide(" w1 ", pixels);
    patch.ask_until_shown([&] { patch.drag_in_plot({{0.9, 0.1}}); }, label_atom, answer, 1);
  }
  patch.click("plane yes -1");
  patch.click(" step;");
  patch.await_shown(label_atom, "corrected");
  for (int step = 0; step < 15; ++step) patch.click(" step;");
  patch.await_shown(label_atom, "converged");
  patch.finish("understand-3-many-classes");
}

void decide_among_many(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-3-many-classes");
  patch.ask_until_shown([&] { patch.click(" 0.5 0.5;"); }, label_atom, "[abc]", 2);
  for (int object = 0; object < 2; ++object)
    CHECK(patch.await_shown(label_atom, "*", object) == "");
  ask_three(patch, " 0.3 0.2;", label_atom, "a");
  patch.click(" strict 0;");
  ask_three(patch, " 0.5 0.5;", number_atom, "0.[3-6]*");
  patch.click("add d ");
  patch.await_text("d");
  patch.finish("understand-4-nearest-mean");
}

void compare_with_the_diagram(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-4-nearest-mean");
  patch.await_text("*click: ask");
  for (const auto& [x, drum] : {std::pair{0.1, "hat"}, {0.5, "snare"}, {0.9, "kick"}}) {
    const OpenTutorial::Place place{x, 1 - x};
    for (int box = 0; box < 2; ++box)
      patch.ask_until_shown([&] { patch.drag_in_plot({place}); }, label_atom, drum, box);
  }
  patch.finish("understand-5-curved-borders");
}

void part_a_ring(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-5-curved-borders");
  const auto ask_all_three = [&] {
    for (const auto& [message, answer] :
         {std::pair{" 0.5 0.5;", "inside"}, {" 0.9 0.5;", "outside"}}) {
      ask_three(patch, message, label_atom, answer);
    }
  };
  ask_all_three();
  for (const char* message :
       {" count 1;", " count 5;", " count 3;", " count 8;", " width 0.2;", " width 1;"})
    patch.click(message);
  ask_all_three();
  patch.finish("understand-6-tree");
}

void walk_the_tree(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-6-tree");
  patch.await_text("*click: ask");
  patch.ask_until_shown([&] { patch.drag_in_plot({{0.5, 0.5}}); }, label_atom, "e");
  patch.await_shown("#X listbox ", "0 *");
  patch.click(" matrix;");
  CHECK(std::ranges::any_of(pd.take_console(),
                            [](const std::string& line) { return line.starts_with("tree: "); }));
  patch.click(" minimize 1;");
  patch.await_shown(" stored ", "4");
  patch.finish("understand-7-blend");
}

void morph(PdWindow& pd) {
  OpenTutorial patch(pd, "understand-7-blend");
  patch.await_text("*click: ask");
  patch.click(" DSP ");
  patch.slide(" volume ", 80);
  for (const auto& [message, pitch] :
       {std::pair{" 0.2 0.2;", "4[45]*"}, {" 0.5 0.225;", "5[67]*"}, {" 0.8 0.25;", "6[89]*"}}) {
    patch.ask_until_shown([&, pose = message] { patch.click(pose); }, " pitch ", pitch);
  }
  pd.await_sound();
  patch.finish("play-1-drums");
}

}  // namespace

// The lessons share a Pd, which takes longer to start than a lesson does.
WINDOW_TEST("understand 1 to 3: each step does what it says, and each lesson opens the next") {
  PdWindow pd;
  teach_two_classes(pd);
  turn_one_plane(pd);
  decide_among_many(pd);
}

WINDOW_TEST("understand 4 to 7: each step does what it says, and each lesson opens the next") {
  PdWindow pd;
  compare_with_the_diagram(pd);
  part_a_ring(pd);
  walk_the_tree(pd);
  morph(pd);
}

}  // namespace discern::testing
