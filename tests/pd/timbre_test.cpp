#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <random>

#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/sanitizers.hpp"
#include "tests/support/audio.hpp"

namespace discern::testing {
namespace {

constexpr std::size_t brightness = 24;  // its place in the list
constexpr const char* drone_case = DISCERN_SOURCE_DIR "/../shared/cases/hits-over-a-drone.pd";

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

Sound mixed(Sound sound, const Sound& other) {
  for (std::size_t i = 0; i < sound.size(); ++i) sound[i] += other.at(i);
  return sound;
}

Sound shifted(Sound sound, float offset) {
  for (float& sample : sound) sample += offset;
  return sound;
}

Sound room_noise(float rms, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal(0, rms);
  Sound sound(hit(0).size());
  for (float& sample : sound) sample = normal(random);
  return sound;
}

Sound drone(double hertz, double phase) {
  Sound sound(hit(0).size());
  for (std::size_t i = 0; i < sound.size(); ++i) {
    sound[i] = static_cast<float>(0.3 * std::sin(phase + 2 * std::numbers::pi * hertz *
                                                             static_cast<double>(i) / sample_rate));
  }
  return sound;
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

TEST_CASE("hits without an offset give the numbers that saved examples were made of") {
  // As the first release gave them.
  const Heard low{
      0,
      {21.2265F, -3.8752F, 3.6751F,  2.1636F,  0.3323F,  0.1157F,  1.5149F,  0.2471F, -0.0629F,
       0.5850F,  0.5333F,  -0.2136F, 0.2435F,  0.4197F,  -0.0542F, -0.1088F, 0.3473F, 0.0955F,
       -0.1115F, 0.1375F,  0.1654F,  -0.1607F, -0.0140F, 0.1718F,  -2.2163F, 0.3928F, 3.5027F},
      0};
  const Heard high{
      0,
      {10.0569F, -2.8639F, 4.2724F,  -1.9724F, 1.7863F, -2.3467F, -0.3085F, -1.8426F, -1.3790F,
       -1.2378F, -1.6635F, -0.2501F, -0.3395F, 1.3740F, 1.5488F,  2.0537F,  1.5703F,  -0.0080F,
       -1.1390F, -2.6582F, -1.5163F, -0.3825F, 1.3370F, 1.5668F,  -1.0464F, 0.6611F,  4.5811F},
      0};
  Ear ear("discern.timbre~");
  for (int round = 0; round < 3; ++round) {
    CHECK(distance(low, only(ear.play(hit(20, 0.5, 50)))) < 0.01);
    CHECK(distance(high, only(ear.play(hit(20)))) < 0.01);
  }
}

TEST_CASE("a DC offset changes neither the hits found nor their numbers") {
  const Heard usual = only(Ear("discern.timbre~").play(hit(150, 0.02)));
  for (const float offset : {0.005F, -0.3F}) {
    CAPTURE(offset);
    for (const int block : {64, 4096}) {
      const Heard heard =
          only(Ear("discern.timbre~", sample_rate, block).play(shifted(hit(150, 0.02), offset)));
      CHECK(distance(usual, heard) < 0.05);
      CHECK(heard.level == doctest::Approx(usual.level).epsilon(0.001));
    }
  }
}

TEST_CASE("a soft hit soon after a steady offset begins is heard, wherever a large block starts") {
  // Pd's count of ticks sets how many zeros open the first block. Each round adds 5 * 64 + 1.
  Sound sound = hit(150, 0.02);
  sound.resize(321UL * 64);
  sound = shifted(sound, 0.005F);
  for (int round = 0; round < 64; ++round)
    CHECK(Ear("discern.timbre~", sample_rate, 4096).play(sound).size() == 1);
}

TEST_CASE("an offset that comes later, under noise, is gone within half a second") {
  // Whole blocks, since zeros after the end would be a click in the offset.
  Sound noise = room_noise(0.0005F);
  noise.resize(noise.size() / 64 * 64);
  const auto heard_with = [&](float offset) {
    Ear ear("discern.timbre~");
    ear.play(noise);
    ear.play(shifted(noise, offset));
    return only(ear.play(shifted(mixed(noise, hit(100, 0.05)), offset)));
  };
  CHECK(distance(heard_with(0), heard_with(0.02F)) < 0.5);
}

TEST_CASE("a stream describes a tone alike with and without an offset") {
  const auto last_of = [](const Sound& sound) {
    return Ear("discern.timbre~ -mode stream").play(sound).back();
  };
  CHECK(distance(last_of(drone(440, 0)), last_of(shifted(drone(440, 0), 0.05F))) < 0.5);
}

TEST_CASE("starting DSP in a steady sound is no hit, the first time or later") {
  Sound late_noise = room_noise(0.003F);  // from a device that starts with zeros
  std::fill_n(late_noise.begin(), 1000, 0);
  int kind = 0;
  for (const Sound& sound : {room_noise(0.003F), room_noise(0.1F), late_noise, drone(50, 0),
                             drone(30, 1.57), drone(440, 1), shifted(room_noise(0.003F), 0.02F)}) {
    ++kind;
    for (const Blocking block : {Blocking(64), Blocking(1), Blocking(1024, 4), Blocking(4096)}) {
      CAPTURE(kind);
      CAPTURE(block.size);
      Ear ear("discern.timbre~", sample_rate, block);
      CHECK(ear.play(sound).empty());
      ear.play(Sound(sample_rate));
      ear.pause();
      CHECK(ear.play(sound).empty());
    }
  }
}

TEST_CASE("a hit is heard however soon after DSP starts") {
  const Heard usual = only(Ear("discern.timbre~").play(hit(200)));
  CHECK(distance(usual, only(Ear("discern.timbre~").play(hit(0)))) < 0.01);
  CHECK(distance(usual, only(Ear("discern.timbre~").play(hit(20, 0.02)))) < 0.01);
  const double another_drum = distance(usual, only(Ear("discern.timbre~").play(hit(20, 0.5, 260))));
  for (const double ms : {20, 50, 100}) {
    CAPTURE(ms);
    const Heard heard = only(Ear("discern.timbre~").play(mixed(hit(ms), room_noise(0.002F))));
    CHECK(distance(usual, heard) < another_drum / 2);
  }
}

TEST_CASE("a hit is not lost when Pd sorts its DSP chain again in the middle of it") {
  const Sound sound = hit(200);
  const Heard usual = only(Ear("discern.timbre~").play(sound));
  Ear ear("discern.timbre~");
  const auto cut = sound.begin() + 144L * 64;
  CHECK(ear.play({sound.begin(), cut}).empty());
  canvas_update_dsp();
  CHECK(distance(usual, only(ear.play({cut, sound.end()}))) < 0.01);
}

TEST_CASE("overlapping and resampled blocks give the features and the rate of plain ones") {
  const Heard usual = only(Ear("discern.timbre~").play(hit(150)));
  const double another_drum = distance(usual, only(Ear("discern.timbre~").play(hit(20, 0.5, 260))));
  for (const Blocking block :
       {Blocking(1024, 4), Blocking(64, 2), Blocking(16, 4), Blocking(128, 4), Blocking(4096, 8),
        Blocking(128, 1, 2), Blocking(1024, 4, 4)}) {
    CAPTURE(block.size);
    CAPTURE(block.overlap);
    CHECK(distance(usual, only(Ear("discern.timbre~", sample_rate, block).play(hit(150)))) <
          (block.resampling == 1 ? 0.01 : another_drum / 10));
    const auto lists =
        std::ssize(Ear("discern.timbre~ -mode stream -threshold 0", sample_rate, block)
                       .play(Sound(sample_rate)));
    CHECK(std::abs(lists - 100) <= 2);
  }
  const Heard halved =
      only(Ear("discern.timbre~", 88'200, {512, 2, 0.5}).play(hit(150, 0.5, 180, 88'200)));
  CHECK(distance(usual, halved) < another_drum / 10);
}

TEST_CASE("small blocks inside large or overlapping ones give the features of plain ones") {
  const Heard usual = only(Ear("discern.timbre~").play(hit(150)));
  const ScratchFolder folder;
  std::ofstream(folder.path_of("nested.pd"))
      << "#N canvas 0 0 300 200 12;\n#X obj 10 10 inlet~ fwd;\n#X obj 10 40 discern.timbre~;\n"
         "#X obj 10 70 outlet;\n#X obj 90 70 outlet;\n#X obj 10 100 block~ 64;\n"
         "#X connect 0 0 1 0;\n#X connect 1 0 2 0;\n#X connect 1 1 3 0;\n";
  const std::string nested = folder.path_of("nested");
  for (const Blocking outer : {Blocking(2048), Blocking(1024, 4)}) {
    CAPTURE(outer.size);
    CHECK(distance(usual, only(Ear(nested, sample_rate, outer).play(hit(150)))) < 0.01);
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
  CHECK(Ear("discern.timbre~").play(flam).size() == 2);
  CHECK(Ear("discern.timbre~ -debounce 90").play(flam).size() == 1);
  CHECK(Ear("discern.timbre~ -threshold 90").play(hit(20, 0.1)).empty());
}

TEST_CASE("every stroke of a roll gets a list") {
  Sound roll = hit(150);
  for (const double ms : {190, 230, 270, 310}) roll = mixed(roll, hit(ms));
  CHECK(Ear("discern.timbre~").play(roll).size() == 5);
}

TEST_CASE("a hit under a louder drone gets a list within a block of its window's end") {
  for (const double ms : {200.0, 200.4}) {
    const Heard heard = only(Ear("discern.timbre~").play(mixed(drone(80, 0), hit(ms, 0.05))));
    CHECK(heard.ms - ms > 24 - 1);
    CHECK(heard.ms - ms < 24 + tick_ms);
  }
}

TEST_CASE("a quiet hit that comes with a drone as DSP starts is heard") {
  CHECK(Ear("discern.timbre~").play(mixed(drone(80, 1.57), hit(0, 0.1))).size() == 1);
}

// Pd itself cannot load a sanitized library.
TEST_CASE("a patch that plays ten bursts over a drone gets ten lists" *
          doctest::skip(DISCERN_SANITIZED || !std::filesystem::exists(drone_case))) {
  const std::string output = run_child({system_pd, "-batch", "-noprefs", "-nosound", "-path",
                                        DISCERN_BUILD_DIR, "-open", drone_case})
                                 .output;
  int hits = 0;
  for (std::size_t at = output.find("hit: "); at != std::string::npos;
       at = output.find("hit: ", at + 1))
    ++hits;
  CHECK(hits == 10);
}

TEST_CASE("a room below the threshold does not hold up the first hit") {
  const Sound sound = mixed(hit(60), room_noise(0.0001F));
  CHECK(only(Ear("discern.timbre~").play(sound)).ms < 60 + 24 + tick_ms);
}

TEST_CASE("a stream sends nothing below its threshold") {
  CHECK(Ear("discern.timbre~ -mode stream").play(room_noise(0.0001F)).empty());
  // The drone's peak of 0.3 is 89.5 dB.
  CHECK(Ear("discern.timbre~ -mode stream -threshold 90").play(drone(440, 0)).empty());
  CHECK(Ear("discern.timbre~ -mode stream -threshold 89").play(drone(440, 0)).size() >= 39);
}

TEST_CASE("a stream keeps its rate, and silence and NaN give finite numbers") {
  Ear ear("discern.timbre~ -mode stream -threshold 0 -interval 20 -coefficients 5 -loudness 1");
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
    Ear ear("discern.timbre~ -mode " + mode, sample_rate, {256, mode == "onset" ? 4 : 1});
    ear.disconnect_outlets();
    ear.play(Sound(64));  // the first tick frees the boxes of earlier tests
    const Sound sound = hit(20);
    const std::size_t before = allocations_so_far();
    ear.play(sound);
    const std::size_t after = allocations_so_far();
    CHECK(after == before);
  }
}

}  // namespace discern::testing
