// The hunt for bad examples, and an hour on stage.
#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <set>

#include "core/numeric/sampling.hpp"
#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"
#include "tests/common/synthetic.hpp"
#include "tests/support/audio.hpp"

namespace discern::testing {
namespace {

void print_suspects(const std::string& object) {
  const Table train = data_set("pendigits").train();
  std::mt19937 random(1);
  const Rows drawn = sample_of(first_rows(train.size()), train.size() / 20, random);
  const std::set<std::uint32_t> swapped(drawn.begin(), drawn.end());
  Box box(object + " -autotrain 0 -backup 0");
  for (std::uint32_t row = 0; row < train.size(); ++row) {
    const std::size_t shift = swapped.contains(row) ? 1 + random() % 9 : 0;
    box.send(add_message(train.labels()[(train.class_of(row) + shift) % 10], train.features(row)));
  }
  std::vector<Message> suspects = box.send("evaluate, wait").reports("suspect");
  suspects.resize(std::min(suspects.size(), swapped.size()));
  const auto found = std::ranges::count_if(suspects, [&](const Message& each) {
    return swapped.contains(static_cast<std::uint32_t>(each.number(0)));
  });
  print_at_least(text("[", object, "] on pendigits, the first suspects that were swapped"),
                 100.0 * static_cast<double>(found) / static_cast<double>(swapped.size()), 90,
                 " %");
}

double heap_megabytes() {
  sleep_ms(200);
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

// With DSP on and 200 lists a second. Every 20 s a take is recorded, and later undone.
void print_hour_on_stage() {
  const Table poses = draw({.classes = 6, .per_class = 40, .features = 12, .spacing = 5});
  Box box("discern -reject 0.02 -blend 1 -hold 3");
  box.add(poses);
  box.send("wait");
  Ear ear("discern.timbre~ -mode stream");
  ear.disconnect_outlets();
  const Sound five_ms(220, 0.1F);
  std::size_t gaps = 0;
  double settled = 0;
  for (std::size_t list = 0; list < 3600UL * 200; ++list) {
    const std::size_t moment = list % 4000;
    if (list == 600UL * 200) settled = (box.send("wait"), heap_megabytes());
    if (moment == 0) box.send(text("record ", list / 4000 % 8, " 100"));
    if (moment == 2000) box.send("undo");
    const Reply reply = box.send(list_message(poses.features(list % poses.size())));
    if (moment >= 100 && (reply.answer().empty() || reply.answer() == "untrained")) ++gaps;
    ear.play(five_ms);
  }
  box.send("wait");
  print_at_most("an hour on stage: lists without an answer", static_cast<double>(gaps), 0, "");
  print_at_most("  heap grown from the tenth minute on", heap_megabytes() - settled, 0.5, " MB");
}

}  // namespace

void bench_live(const Arguments& /*none*/) {
  print_suspects("discern.knn");
  print_suspects("discern.linear");
  print_hour_on_stage();
}

}  // namespace discern::testing
