// What [discern.sound~] costs, beside aubio.
#include <z_libpd.h>

#include <cstdio>
#include <ctime>
#include <filesystem>

#include "tests/bench/call_times.hpp"
#include "tests/bench/memory.hpp"
#include "tests/bench/peer_aubio.hpp"
#include "tests/bench/sound.hpp"
#include "tests/bench/timing.hpp"

namespace discern::testing {
namespace {

constexpr std::size_t block_size = 64;

void play_block(const Scene& played, std::size_t block) {
  libpd_process_raw(&played.sound[block * block_size], nullptr);
}

std::size_t blocks_in(const Scene& played) { return played.sound.size() / block_size; }

// With all of Pd's own work.
void compare_with_aubio(const std::string& flags, const std::string& lesson,
                        const std::string& name) {
  const Scene& played = scene(name);
  Musician musician(flags);
  teach_scene(musician, lesson);
  musician.disconnect_outlets();
  const std::size_t blocks = blocks_in(played);
  const double ours = best_ns_per_item(blocks, [&] {
    for (std::size_t block = 0; block < blocks; ++block) play_block(played, block);
  });
  const auto aubio = [&](unsigned hop) {
    return best_ns_per_item(blocks, [&] { aubio_onsets(played.sound, hop, 0.058F, true); });
  };
  const double theirs = aubio(block_size);
  std::printf("  %s: %.2f us a block; aubio %.2f us at a hop of 64, and %.2f us at 128\n",
              name.c_str(), ours / 1000, theirs / 1000, aubio(128) / 1000);
  print_at_most(name + ", against aubio", ours / theirs, 0.5, "");
}

// Each pass sends `before`, and plays the scene at about its own pace so that workers keep up.
void print_holds(const std::string& what, Box& box, const std::string& before,
                 const Scene& played) {
  const std::size_t blocks = std::min<std::size_t>(blocks_in(played), 4 * sample_rate / block_size);
  CallTimes times(blocks);
  double worst_ms = HUGE_VAL;
  for (int pass = 0; pass < CallTimes::passes; ++pass) {
    faultless(box.send(before));
    times.allocations = 0;  // the first pass also sees the lesson settle
    double longest_ms = 0;
    for (std::size_t block = 0; block < blocks; ++block) {
      const Elapsed took =
          time_once([&] { times.time(block, [&] { play_block(played, block); }); });
      longest_ms = std::max(longest_ms, 1000 * took.cpu);
      sleep_ms(tick_ms);
    }
    worst_ms = std::min(worst_ms, longest_ms);
    const Elapsed rest = time_once([&] { faultless(box.send("stop, wait")); });
    if (before == "train" && rest.wall > 0.02) fail("the model came too late to be measured");
  }
  std::printf("  %s: %zu allocations in the last pass\n", what.c_str(), times.allocations);
  print_at_most(what + ", the longest block", worst_ms, hold_limit_ms, " ms");
}

void print_clone_holds(const std::string& file, const Scene& played) {
  Musician musician;
  musician.folder().write(
      "voice.pd",
      patch_source(
          "#X obj 10 10 inlet;\n#X obj 90 10 adc~ 1;\n#X obj 10 40 discern.sound~ -backup 0;\n"
          "#X obj 10 70 outlet;\n#X connect 1 0 3 0;\n#X connect 2 0 3 0;\n#X connect 3 0 4 0;\n"));
  const int first = musician.patch().object_count();
  musician.patch().edit(text("obj 10 300 clone voice 16, obj 10 270 r all-voices, connect ",
                             first + 1, " 0 ", first, " 0"));
  musician.disconnect_outlets();
  PreparedMessage(Message{"all", {"read", file}}).send_to(gensym("all-voices")->s_thing);
  send_text(gensym("all-voices")->s_thing, "all wait");
  musician.set_rate(sample_rate);  // which brings the clones into the DSP chain
  const std::string cord = text(first, " 0 2 0");
  musician.patch().edit("connect " + cord);
  const std::size_t labels = faultless(musician.play(played.sound)).outputs.size();
  if (labels < 15 * played.events.size()) fail("the clones gave only ", labels, " labels");
  musician.patch().edit("disconnect " + cord);
  print_holds("16 in a [clone], and one more", musician, "reset", played);
}

struct SoundTrainingCost {
  double seconds = 0;  // of CPU time, on all threads
  double megabytes = 0;
};

SoundTrainingCost sound_training_cost(const std::string& flags, const Scene& lesson, int times) {
  SoundTrainingCost cost;
  Musician musician(flags + " -autotrain 0 -backup 0");
  cost.megabytes = peak_megabytes([&] {
    for (int time = 0; time < times; ++time) record_scene(musician, lesson);
    faultless(musician.send("wait"));
    const std::clock_t start = std::clock();
    faultless(musician.send("train, wait"));
    cost.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  });
  return cost;
}

void print_folder_reading() {
  const ScratchFolder folder;
  const std::vector<Cells> rows = rows_in(signals_file("scenes/blackpearl-lesson.tsv"));
  double seconds = 0;
  for (std::size_t i = 0; i < 1000; ++i) {
    const Cells& row = rows[i % rows.size()];
    std::filesystem::create_directories(folder.path_of(row.at(2)));
    std::filesystem::copy_file(signals_file(row.at(3)),
                               folder.path_of(text(row.at(2), "/", i, ".wav")));
    seconds += static_cast<double>(read_sound(signals_file(row.at(3))).size()) / sample_rate;
  }
  Musician musician("-autotrain 0 -backup 0");
  double longest_ms = 0;
  const auto hold = [&](const std::function<void()>& work) {
    longest_ms = std::max(longest_ms, 1000 * time_once(work).cpu);
  };
  PreparedMessage read(Message{"read", {folder.path()}});
  const Sound silence(block_size);
  const Elapsed took = time_once([&] {
    hold([&] { read.send_to(musician.inlet()); });
    while (faultless(musician.take_reply()).reports("loaded").empty()) {
      sleep_ms(tick_ms);
      hold([&] { libpd_process_raw(silence.data(), nullptr); });
    }
  });
  print_at_least("a folder of 1,000 hits is read faster than it plays by", seconds / took.wall, 50,
                 " times");
  print_at_most("the longest hold meanwhile", longest_ms, hold_limit_ms, " ms");
}

}  // namespace

void bench_sound_speed() {
  compare_with_aubio("", "bodyperc-lesson", "bodyperc-groove");
  compare_with_aubio("-together 1", "muldjord5-lesson", "muldjord5-together");
  compare_with_aubio("-mode held", "notes-lesson", "notes-played");

  const ScratchFolder folder;
  const std::string file = folder.path_of("lesson.json");
  const Scene& groove = scene("blackpearl-groove");
  {
    Musician musician;
    teach_scene(musician, "blackpearl-lesson");
    faultless(musician.send(Message{"write", {file}}));
    musician.disconnect_outlets();
    print_holds("answering", musician, "reset", groove);
    print_holds("while a model is swapped", musician, "train", groove);
    print_holds("recording", musician, "through 1, record more", scene("blackpearl-alone"));
  }
  print_clone_holds(file, groove);
}

void bench_sound_training() {
  for (const auto& [flags, name] : {std::pair{"", "muldjord"},
                                    {"", "bodyperc"},
                                    {"-together 1", "muldjord5"},
                                    {"-mode held", "notes"}}) {
    const Scene& lesson = scene(text(name, "-lesson"));
    const SoundTrainingCost once = sound_training_cost(flags, lesson, 1);
    const SoundTrainingCost tenfold = sound_training_cost(flags, lesson, 10);
    std::printf("  %s, %.0f s: %.3f s and %.1f MB; ten times over: %.3f s and %.1f MB\n", name,
                lesson.seconds(), once.seconds, once.megabytes, tenfold.seconds, tenfold.megabytes);
    print_at_most(text(name, ", training against the time played"), once.seconds / lesson.seconds(),
                  0.05, "");
    print_at_most(text(name, ", time at ten times the lesson"), tenfold.seconds / once.seconds, 12,
                  "");
    print_at_most(text(name, ", memory at ten times the lesson"),
                  tenfold.megabytes / once.megabytes, 12, "");
  }
  print_folder_reading();
}

}  // namespace discern::testing
