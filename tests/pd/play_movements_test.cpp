// The steps of the Play tutorials on movement, in order, with the mouse in the newest Pd.
#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "tests/pd/open_tutorial.hpp"

namespace discern::testing {
namespace {

// A hook, which is none of the built-in gestures. It takes time, as a hand would.
void draw_hook(OpenTutorial& patch) {
  patch.draw_in_plot({{0.9, 0.1}, {0.9, 0.5}, {0.9, 0.9}, {0.5, 0.9}, {0.1, 0.9}, {0.1, 0.5}}, 120);
}

}  // namespace

WINDOW_TEST("play 3: gestures are found in the flow, one is followed, and a new one is taught") {
  PdWindow pd;
  OpenTutorial patch(pd, "play-3-gestures");
  patch.await_text("trained");
  patch.click("-phrase ");
  pd.run(4500);
  patch.await_shown("-names ", "vee zigzag circle");
  pd.await_sound();

  pd.run(1000);
  pd.await_silence();
  patch.click("-slow ");
  pd.run(1100);
  pd.await_sound();
  pd.run(2000);
  patch.await_shown("-names ", "circle vee zigzag");

  patch.click_in_panel("record0");
  draw_hook(patch);
  patch.click_in_panel("record0");
  pd.run(1000);
  patch.await_text("trained");
  pd.await_silence();
  draw_hook(patch);
  pd.run(500);
  patch.await_shown("-names ", "mine circle vee");
  pd.await_sound();
  patch.finish("play-4-poses-by-osc");
}

WINDOW_TEST("play 4: poses that come as OSC strike chords, and an unknown one once it is taught") {
  PdWindow pd;
  OpenTutorial patch(pd, "play-4-poses-by-osc");
  patch.await_text("trained");
  for (const std::string pose : {"flat", "upright", "sideways"}) {
    patch.click(("-" + pose + " ").c_str());
    pd.run(300);
    patch.await_shown("-answer ", "pose " + pose);
    pd.await_sound();
    pd.run(1300);
    pd.await_silence();
  }

  patch.click("-down ");
  pd.run(500);
  patch.await_shown("-answer ", "pose far");
  CHECK(pd.take_loudest() < 20);

  patch.click_in_panel("record0");
  pd.run(1000);
  patch.click_in_panel("record0");
  pd.run(500);
  patch.await_shown("-answer ", "pose face-down");
  pd.await_sound();
  patch.finish("play-5-pose-to-synth");
}

WINDOW_TEST("play 5: poses play the synth, and a new one leaves the corners as they were") {
  PdWindow pd;
  OpenTutorial patch(pd, "play-5-pose-to-synth");
  patch.await_text("*drag: play");
  patch.click("-tour ");
  pd.await_sound();
  pd.run(6600);
  // The tour ends where it began, at the first built-in pose.
  patch.await_shown("-shown ", "10 20 0");
  pd.await_silence();

  patch.drag_in_plot({{0.5, 0.5}});
  pd.await_sound();
  pd.run(2500);
  pd.await_silence();
  patch.click_in_panel("dice");
  pd.await_sound();
  for (const auto& [slider, pixels] :
       {std::pair{"slider0", 200}, {"slider1", -200}, {"slider2", 200}})
    patch.slide_in_panel(slider, pixels);

  patch.click_in_panel("add");
  patch.await_text("5 examples");
  patch.await_text("trained");
  patch.ask_until_shown(
      [&] {
        patch.drag_in_plot({{0.3, 0.3}, {0.5, 0.5}});
      },
      "-shown ", "100 0 100");
  patch.click("-tour ");
  pd.run(4100);
  patch.await_shown("-shown ", "10 20 0");
  patch.finish("play-6-corpus");
}

WINDOW_TEST("play 6: the nearest grain plays, and each cloud becomes a class until undo") {
  PdWindow pd;
  OpenTutorial patch(pd, "play-6-corpus");
  patch.await_text("trained");
  patch.click("-tour ");
  pd.await_sound();
  pd.run(4300);
  pd.await_silence();

  // Each cloud has 25 grains, of which the first is at its centre. Clusters are numbered likewise.
  const auto visit_clouds = [&](bool are_classes) {
    for (int cloud = 0; cloud < 4; ++cloud) {
      const OpenTutorial::Place centre{cloud % 2 == 0 ? 0.27 : 0.73, cloud < 2 ? 0.27 : 0.73};
      patch.ask_until_shown([&] { patch.drag_in_plot({centre}); }, "-shown ",
                            text(25 * cloud, " ", are_classes ? text(cloud) : "grain"));
      pd.await_sound();
      pd.run(250);
      pd.await_silence();
    }
  };
  patch.click(" cluster 4;");
  patch.await_text("25");
  patch.await_text("trained");
  visit_clouds(true);

  patch.click_in_panel("undo");
  patch.await_text("100");
  patch.await_text("trained");
  visit_clouds(false);
  patch.finish("play-7-sound-folder");
}

}  // namespace discern::testing
