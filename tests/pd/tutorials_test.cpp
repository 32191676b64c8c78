// Each tutorial does what its text says.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

std::string label_in(const ShippedPatch& patch, int which = 0) {
  return patch.shown("symbolatom", which);
}

double number_in(const ShippedPatch& patch, int which) {
  return std::stod(patch.shown("floatatom", which));
}

}  // namespace

TEST_CASE("understand 1: clicks teach two classes, and then ask") {
  ShippedPatch patch("tutorials/understand-1-two-classes.pd");
  patch.click("teach soft");
  patch.drag_in_plot({{0.2, 0.3}, {0.2, 0.5}, {0.25, 0.7}});
  patch.click("teach loud");
  patch.drag_in_plot({{0.8, 0.3}, {0.8, 0.5}, {0.75, 0.7}});
  patch.click("ask");
  patch.drag_in_plot({{0.9, 0.5}});
  CHECK(label_in(patch) == "loud");
  const double sure = number_in(patch, 0);
  patch.drag_in_plot({{0.9, 0.5}, {0.47, 0.5}});
  CHECK(label_in(patch) == "soft");
  CHECK(number_in(patch, 0) < sure);
}

TEST_CASE("understand 2: the sliders move the border, and the perceptron converges") {
  ShippedPatch patch("tutorials/understand-2-one-plane.pd");
  patch.send("hsl", "1");
  patch.drag_in_plot({{0.9, 0.1}});
  CHECK(label_in(patch, 1) == "yes");
  patch.send("hsl", "-1");
  patch.drag_in_plot({{0.9, 0.1}});
  CHECK(label_in(patch, 1) == "no");
  patch.click("step");
  CHECK(label_in(patch) == "corrected");
  for (int step = 0; step < 15; ++step) patch.click("step");
  CHECK(label_in(patch) == "converged");
}

TEST_CASE("understand 3: in the middle only the linear machine decides, until strict is off") {
  ShippedPatch patch("tutorials/understand-3-many-classes.pd");
  const auto deciding = [&] {
    std::string which;
    for (int object = 0; object < 3; ++object) which += number_in(patch, object) > 0 ? 'y' : 'n';
    return which;
  };
  patch.click("0.5 0.5");
  CHECK(deciding() == "nny");
  patch.click("strict 0");
  patch.click("0.5 0.5");
  CHECK(deciding() == "yyy");
}

TEST_CASE("understand 4: the block diagram agrees with the object everywhere") {
  ShippedPatch patch("tutorials/understand-4-nearest-mean.pd");
  std::string seen;
  for (int step = 0; step < 12; ++step) {
    patch.drag_in_plot({{0.04 + 0.08 * step, 0.95 - 0.07 * step}});
    CHECK(label_in(patch, 0) == label_in(patch, 1));
    if (!seen.ends_with(label_in(patch))) seen += label_in(patch);
  }
  CHECK(seen == "hatsnarekick");
}

TEST_CASE("understand 5: all three part the ring from its middle") {
  ShippedPatch patch("tutorials/understand-5-curved-borders.pd");
  for (const auto& [message, label] : {std::pair{"0.5 0.5", "inside"}, {"0.9 0.5", "outside"}}) {
    patch.click(message);
    for (int object = 0; object < 3; ++object) CHECK(label_in(patch, object) == label);
  }
}

TEST_CASE("understand 6: a decision visits few planes, and four are enough") {
  ShippedPatch patch("tutorials/understand-6-tree.pd");
  patch.drag_in_plot({{0.5, 0.5}});
  CHECK(label_in(patch) == "e");
  CHECK(patch.shown("listbox").starts_with("0 "));
  CHECK(number_in(patch, 1) <= 4);
  patch.click("minimize 1");
  CHECK(number_in(patch, 0) == 4);
}

TEST_CASE("understand 7: halfway between two poses, the pitch is halfway too") {
  ShippedPatch patch("tutorials/understand-7-blend.pd");
  for (const auto& [message, pitch] :
       {std::pair{"0.2 0.2", 45}, {"0.5 0.225", 57}, {"0.8 0.25", 69}}) {
    patch.click(message);
    CHECK(std::abs(number_in(patch, 0) - pitch) < 1);
  }
}

}  // namespace discern::testing
