// Rejection, the hunt for bad examples, and an hour on stage.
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

Table rows_where(const Table& all, const std::function<bool(std::size_t)>& holds) {
  Table some;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (holds(row)) some.add(all.label(row), all.features(row));
  }
  return some;
}

double percent_far(Box& box, const Table& rows) {
  return 100.0 *
         static_cast<double>(std::ranges::count(box.classify(rows).from(Outlet::reason), 'f')) /
         static_cast<double>(rows.size());
}

// Each class in turn is left untaught.
void print_rejection(const std::string& name, double prototype) {
  const Table train = data_set(name).train();
  const Table test = data_set(name).test();
  double caught = 0;
  double lost = 0;
  const auto classes = static_cast<double>(train.labels().size());
  for (const Label& untaught : train.labels()) {
    Box box("discern.mindist -reject 0.05 -backup 0");
    box.add(rows_where(train, [&](std::size_t row) { return train.label(row) != untaught; }));
    box.send("wait");
    caught +=
        percent_far(
            box, rows_where(test, [&](std::size_t row) { return test.label(row) == untaught; })) /
        classes;
    lost +=
        percent_far(
            box, rows_where(test, [&](std::size_t row) { return test.label(row) != untaught; })) /
        classes;
  }
  std::printf("%s: reject 0.05 turns away %.1f %% of the genuine test half\n", name.c_str(), lost);
  print_at_least("  and catches of an untaught class", caught, prototype, " %");
}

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
  for (const auto& [name, prototype] : {std::pair{"letter", 64},
                                        {"pendigits", 83},
                                        {"dollar", 59},
                                        {"optdigits", 48},
                                        {"snare", 40}}) {
    print_rejection(name, prototype);
  }
  print_suspects("discern.knn");
  print_suspects("discern.linear");
  print_hour_on_stage();
}

}  // namespace discern::testing
