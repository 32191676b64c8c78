#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/audio.hpp"

namespace discern::testing {
namespace {

constexpr std::size_t brightness = 24;  // its place in the list

// A struck sound of many partials, the same at any sample rate.
Sound hit(double start_ms, double gain = 0.5, double pitch = 180, int rate = sample_rate) {
  Sound sound(static_cast<std::size_t>(0.4 * rate));
  for (std::size_t i = 0; i < sound.size(); ++i) {
    const double t = static_cast<double>(i) / rate - start_ms / 1000;
    for (int partial = 1; t > 0 && t < 0.2 && partial <= 24; ++partial) {
      sound[i] +=
          static_cast<float>(gain / 3 / partial * std::exp(-50 * t) *
                             std::sin(2 * std::numbers::pi * pitch * std::pow(partial, 1.2) * t));
    }
  }
  return sound;
}

double distance(const Heard& a, const Heard& b) {
  double squares = 0;
  for (std::size_t i = 0; i < a.features.size(); ++i)
    squares += std::pow(a.features[i] - b.features.at(i), 2);
  return std::sqrt(squares);
}

Heard only(const std::vector<Heard>& heard) {
  REQUIRE(heard.size() == 1);
  return heard[0];
}

}  // namespace

TEST_CASE("a hit gives the same features at any level, place in the block, block size and rate") {
  const Heard usual = only(Ear("discern.timbre~").play(hit(20)));
  const double another_drum = distance(usual, only(Ear("discern.timbre~").play(hit(20, 0.5, 260))));
  const Heard soft = only(Ear("discern.timbre~").play(hit(20, 0.05)));
  CHECK(distance(usual, soft) < 0.01);
  CHECK(usual.level - soft.level == doctest::Approx(20).epsilon(0.001));
  CHECK(distance(usual, only(Ear("discern.timbre~").play(hit(20 + 29 / 44.1)))) < 0.01);
  for (const int block : {1, 16, 4096})
    CHECK(distance(usual, only(Ear("discern.timbre~", sample_rate, block).play(hit(20)))) < 0.01);
  for (const int rate : {48'000, 96'000}) {
    CHECK(distance(usual, only(Ear("discern.timbre~", rate).play(hit(20, 0.5, 180, rate)))) <
          another_drum / 10);
  }
}

TEST_CASE("the list comes within a block of the window's end") {
  for (const int window : {6, 40}) {
    const double delay = only(Ear(text("discern.timbre~ -window ", window)).play(hit(20))).ms - 20;
    CHECK(delay > window - 1);
    CHECK(delay < window + tick_ms);
  }
}

TEST_CASE("threshold and debounce decide which hits count") {
  Sound flam = hit(20, 0.1);
  const Sound second = hit(70, 0.8);
  for (std::size_t i = 0; i < flam.size(); ++i) flam[i] += second[i];
  CHECK(Ear("discern.timbre~").play(flam).size() == 1);
  CHECK(Ear("discern.timbre~ -debounce 30").play(flam).size() == 2);
  CHECK(Ear("discern.timbre~ -threshold 90").play(hit(20, 0.1)).empty());
}

TEST_CASE("a stream keeps its rate, and silence and NaN give finite numbers") {
  Ear ear("discern.timbre~ -mode stream -interval 20 -coefficients 5 -loudness 1");
  Sound silence(sample_rate + 200);
  silence[5000] = NAN;
  const std::vector<Heard> heard = ear.play(silence);
  CHECK(heard.size() == 50);
  for (const Heard& each : heard) {
    CHECK(each.features.size() == 5 + 3 + 1);
    CHECK(std::ranges::all_of(each.features, [](Real value) { return std::isfinite(value); }));
  }
}

TEST_CASE("a bang describes a tone: its brightness is in octaves from 1 kHz, and it is not noisy") {
  Ear ear("discern.timbre~ -mode manual");
  Sound tone(6400);
  for (std::size_t i = 0; i < tone.size(); ++i)
    tone[i] = static_cast<float>(
        std::sin(2 * std::numbers::pi * 4000 * static_cast<double>(i) / sample_rate));
  CHECK(ear.play(tone).empty());
  const Heard heard = only(ear.send("bang"));
  CHECK(heard.features.at(brightness) == doctest::Approx(2).epsilon(0.02));
  CHECK(heard.features.at(brightness + 1) < 0.05);
  CHECK(heard.level == doctest::Approx(100).epsilon(0.001));
}

TEST_CASE("hearing and analysing allocate nothing") {
  for (const std::string mode : {"onset", "stream"}) {
    Ear ear("discern.timbre~ -mode " + mode);
    ear.disconnect_outlets();
    const Sound sound = hit(20);
    const std::size_t before = allocations_so_far();
    ear.play(sound);
    const std::size_t after = allocations_so_far();
    CHECK(after == before);
  }
}

}  // namespace discern::testing
