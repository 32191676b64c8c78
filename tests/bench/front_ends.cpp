// Raw strokes and sounds, through the front ends and into a classifier.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/audio.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

using Frames = std::vector<std::vector<Real>>;

std::string data_file(const std::string& name) {
  return DISCERN_SOURCE_DIR "/../shared/data/" + name;
}

std::vector<std::pair<std::string, Frames>> strokes_in(const std::string& name) {
  std::vector<std::pair<std::string, Frames>> strokes;
  std::ifstream file(data_file(name));
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    auto& [label, frames] = strokes.emplace_back();
    int width = 0;
    words >> label >> width;
    for (Real x = 0, y = 0; words >> x >> y;) frames.push_back({x, y});
  }
  return strokes;
}

std::vector<Real> gated(Box& gesture, const Frames& frames) {
  gesture.send("gate 1");
  for (const std::vector<Real>& frame : frames) gesture.send(list_message(frame));
  const std::vector<double> numbers = gesture.send("gate 0").outputs.back().message.numbers();
  return {numbers.begin(), numbers.end()};
}

// Each example is a take of its own.
void teach(Box& box, const Table& examples) {
  box.send("autotrain 0, backup 0, balance 0");
  for (std::size_t row = 0; row < examples.size(); ++row) {
    box.send(Message{"record", {examples.label(row), Real{1}}});
    box.send(list_message(examples.features(row)));
  }
  box.send("train, wait");
}

double percent_right(const Table& train, const Table& test) {
  Box box("discern");
  teach(box, train);
  return score(box, test).percent;
}

void print_strokes() {
  Box gesture("discern.gesture", 1, 3);
  std::array<Table, 2> halves;
  for (const int half : {0, 1}) {
    for (const auto& [label, frames] :
         strokes_in(half == 0 ? "dollar/train.takes" : "dollar/test.takes"))
      halves[half].add(label, gated(gesture, frames));
  }
  print_at_least("dollar, from all examples", percent_right(halves[0], halves[1]), 99.2, " %");
  double few = 0;
  for (unsigned seed = 1; seed <= 8; ++seed)
    few += percent_right(few_of(halves[0], 3, seed), halves[1]) / 8;
  print_at_least("dollar, from three per class", few, 96, " %");

  // At about 100 frames a second. The pen rests where it ended, jumps, and rests where it will
  // start.
  Box finder("discern.gesture -mode auto", 1, 3);
  const auto strokes = strokes_in("dollar/test.takes");
  int once = 0;
  for (const auto& [label, frames] : strokes) {
    Frames stream(30, frames.front());
    stream.insert(stream.end(), frames.begin(), frames.end());
    stream.insert(stream.end(), 30, frames.back());
    std::string order;
    for (const std::vector<Real>& frame : stream) {
      order += finder.send(list_message(frame)).order();
      order += finder.advance(10).order();
    }
    once += order == "221" ? 1 : 0;
  }
  print_at_least("dollar as one stream, found once each",
                 100.0 * once / static_cast<double>(strokes.size()), 98, " %");
}

struct Recording {
  std::string label;
  bool is_test;
  Sound sound;
};

std::vector<Recording> recordings_in(const std::string& set) {
  std::vector<Recording> recordings;
  std::ifstream list(data_file(set + "/labels.txt"));
  for (std::string file, label, half; list >> file >> label >> half;) {
    recordings.push_back({label, half == "test", read_sound(data_file(text(set, "/", file)))});
  }
  return recordings;
}

struct Hits {
  Table heard;      // the first list of each hit
  double once = 0;  // per cent
  double late = 0;  // the worst delay, in ms, from where a hit first reaches a tenth of its peak
  std::size_t played = 0;
};

Hits play_hits(Ear& ear, const std::vector<Recording>& recordings, bool test_half, float gain,
               float offset = 0) {
  Hits hits;
  for (const Recording& recording : recordings) {
    if (recording.is_test != test_half) continue;
    // Half a second in whole blocks, since zeros to fill the last would be a click in an offset.
    Sound sound(345UL * 64);
    std::ranges::transform(recording.sound, sound.begin(),
                           [gain](float sample) { return gain * sample; });
    const auto size = [](float sample) { return std::abs(sample); };
    const float peak = size(std::ranges::max(sound, {}, size));
    const auto onset =
        std::ranges::find_if(sound, [&](float sample) { return size(sample) >= peak / 10; }) -
        sound.begin();
    for (float& sample : sound) sample += offset;
    const std::vector<Heard> heard = ear.play(sound);
    ++hits.played;
    hits.once += heard.size() == 1 ? 100 : 0;
    if (heard.empty()) continue;
    hits.heard.add(recording.label, heard[0].features);
    hits.late =
        std::max(hits.late, heard[0].ms - 1000.0 * static_cast<double>(onset) / sample_rate);
  }
  hits.once /= static_cast<double>(hits.played);
  return hits;
}

// A hit that is not heard counts as wrong.
void print_hits(const std::vector<Recording>& recordings, Ear& ear, const std::string& object,
                double target, double within_ms) {
  Box box(object);
  teach(box, play_hits(ear, recordings, false, 1).heard);
  const Hits loud = play_hits(ear, recordings, true, 1);
  const Hits soft = play_hits(ear, recordings, true, 0.2512F);
  const auto percent = [&](const Hits& hits) {
    return 100.0 * score(box, hits.heard).right / static_cast<double>(hits.played);
  };
  if (target == 0) {
    std::printf(
        "  %.1f %% found once, %.1f %% right, %.1f %% when 12 dB softer, out within %.1f ms\n",
        loud.once, percent(loud), percent(soft), loud.late);
    return;
  }
  print_at_least("  found once each", loud.once, 98, " %");
  print_at_least("  right", percent(loud), target, " %");
  print_at_most("  out within", loud.late, within_ms, " ms");
  print_at_most("  lost when 12 dB softer", percent(loud) - percent(soft), 3, " points");
}

// Taught on plain input, and tested on the same hits as a worse set-up gives them.
void print_hits_elsewhere(const std::vector<Recording>& recordings) {
  Box box("discern");
  {
    Ear ear("discern.timbre~");
    teach(box, play_hits(ear, recordings, false, 1).heard);
  }
  const auto print = [&](const char* condition, Blocking block, float offset) {
    Ear ear("discern.timbre~", sample_rate, block);
    const Hits hits = play_hits(ear, recordings, true, 1, offset);
    std::printf("  %s: %d of %zu right\n", condition, score(box, hits.heard).right, hits.played);
  };
  std::printf("bodyperc, [discern.timbre~] into [discern]\n");
  print("as taught", 64, 0);
  print("with a DC offset of 0.005", 64, 0.005F);
  print("under [block~ 1024 4]", {1024, 4}, 0);
  print("under [block~ 1024 4 2]", {1024, 4, 2}, 0);
}

void print_percussion() {
  const std::vector<Recording> recordings = recordings_in("bodyperc");
  for (const auto& [window, target, within] : {std::array{12, 80, 15}, {46, 86, 50}}) {
    // A stomp's scuff comes before its thud as a flam's first stroke does, so the target for
    // single hits is for a debounce that allows no flam.
    for (const bool is_debounced : {false, true}) {
      const std::string typed =
          text("discern.timbre~ -window ", window, is_debounced ? " -debounce 90" : "");
      std::printf("bodyperc, [%s] into [discern]\n", typed.c_str());
      Ear ear(typed);
      print_hits(recordings, ear, "discern", is_debounced ? target : 0, within);
    }
  }
  print_hits_elsewhere(recordings);
  std::printf("bodyperc, [bonk~] into [discern.knn]\n");
  Ear bonk("bonk~", sample_rate, 64, 0, 1);
  print_hits(recordings, bonk, "discern.knn", 0, 0);
}

void print_words() {
  const std::vector<Recording> recordings = recordings_in("fsdd");
  Box gesture("discern.gesture -points 8 -position 1 -size 1", 1, 3);
  Ear ear("discern.timbre~ -mode stream", 8000);
  std::array<Table, 2> halves;
  for (const Recording& recording : recordings) {
    ear.play(Sound(800));
    Frames frames;
    for (const Heard& heard : ear.play(recording.sound)) frames.push_back(heard.features);
    halves[recording.is_test ? 1 : 0].add(recording.label, gated(gesture, frames));
  }
  print_at_least("fsdd, through both objects", percent_right(halves[0], halves[1]), 98, " %");
}

void print_load() {
  Sound noise(20UL * sample_rate);
  for (std::size_t i = 0; i < noise.size(); ++i)
    noise[i] =
        std::sin(static_cast<float>(i * i % 1009)) * std::exp(-static_cast<float>(i % 5000) / 500);
  for (const std::string mode : {"onset", "stream"}) {
    Ear ear("discern.timbre~ -mode " + mode);
    ear.disconnect_outlets();
    print_at_most("[discern.timbre~ -mode " + mode + "] with all of Pd, of a core",
                  100 * time_once([&] { ear.play(noise); }).cpu / 20, 0.5, " %");
  }
}

}  // namespace

void bench_front_ends(const Arguments& /*none*/) {
  print_strokes();
  print_percussion();
  print_words();
  print_load();
}

}  // namespace discern::testing
