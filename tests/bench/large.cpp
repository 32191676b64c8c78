// Half a million examples: how long each message holds Pd, and how time and memory grow.
#include <algorithm>
#include <cstdio>

#include "tests/bench/memory.hpp"
#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"
#include "tests/common/synthetic.hpp"

namespace discern::testing {
namespace {

// Lists and listings are left out: an exact search of so many examples may take its time.
std::vector<std::string> messages() {
  const std::string row = " 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";
  return {"add 0" + row,   "record 5",      "list" + row,  "stop",     "forget 250000",
          "assign 1000 3", "relabel 1 one", "relabel 2 3", "remove 4", "forget last",
          "undo",          "redo",          "reject 0.05", "blend 1",  "seed 2",
          "status",        "train",         "evaluate",    "clear",    "undo",
          "clear"};
}

// The longest of a message and the ticks after it, in ms. Those after `train` go on until the new
// model is in.
double hold_of(Box& box, const std::string& message) {
  double longest = time_once([&] { send_text(box.inlet(), message); }).cpu;
  do {
    sleep_ms(message == "train" ? 100 : 2 * tick_ms);
    longest = std::max(longest, time_once(tick).cpu);
  } while (box.take_reply().reports("trained").empty() && message == "train");
  return 1000 * longest;
}

// One by one, or the heap would be littered with this program's record of the replies.
void flood(Box& box, const Table& examples) {
  for (std::size_t row = 0; row < examples.size(); ++row)
    box.send(add_message(examples.label(row), examples.features(row)));
  box.send("wait");
}

// One for each message. A box is freed from the first tick after its patch has closed, so earlier
// ones go before the flood. A twin goes during the first edits, and only those are timed.
std::vector<double> holds_of(const std::string& object, const Table& examples, bool with_twin) {
  tick();
  sleep_ms(200);
  Box box(object);
  flood(box, examples);
  if (with_twin) {
    Box twin(object);
    flood(twin, examples);
  }
  constexpr std::size_t first_edits = 6;
  const std::size_t count = with_twin ? first_edits : messages().size();
  std::vector<double> holds;
  for (std::size_t m = 0; m < count; ++m) holds.push_back(hold_of(box, messages()[m]));
  return holds;
}

// The median of three runs, because a virtual machine is itself paused now and then.
void print_large_holds(const std::string& object, const Table& examples, bool with_twin) {
  std::array<std::vector<double>, 3> runs;
  for (std::vector<double>& run : runs) run = holds_of(object, examples, with_twin);
  double worst = 0;
  for (std::size_t m = 0; m < runs[0].size(); ++m) {
    std::array times{runs[0][m], runs[1][m], runs[2][m]};
    std::ranges::sort(times);
    std::printf("  %-14.14s %7.3f ms, and at worst %.3f\n", messages()[m].c_str(), times[1],
                times[2]);
    worst = std::max(worst, times[1]);
  }
  print_at_most(text("[", object, "] holds Pd", with_twin ? " while its twin is freed" : ""), worst,
                hold_limit_ms, " ms");
}

void print_growth(const std::string& object, const std::array<Table, 2>& sets) {
  std::array<double, 2> seconds{};
  double peak = 0;
  for (std::size_t s = 0; s < sets.size(); ++s) {
    peak = peak_megabytes([&] {
      Box box(object + " -autotrain 0 -backup 0");
      box.disconnect_outlets();
      box.add(sets[s]);
      seconds[s] = time_once([&] { box.send("train, wait"); }).wall;
    });
  }
  print_at_most(text("[", object, "] from 50,000 examples to 500,000 (",
                     static_cast<int>(1000 * seconds[1]), " ms) slows"),
                seconds[1] / seconds[0], 15, "x");
  print_at_most("  and peaks at", peak,
                6 * static_cast<double>(sets[1].size() * sets[1].width() * sizeof(Real)) / 1e6 + 50,
                " MB");
}

}  // namespace

void bench_large(const Arguments& objects) {
  const std::array sets{draw({10, 5000, 16, 3}), draw({10, 50'000, 16, 3})};
  for (const std::string& object : chosen_objects(objects)) print_growth(object, sets);
  for (const char* object : {"discern.knn -k 1", "discern.piecewise -count 16", "discern"}) {
    for (const bool with_twin : {false, true}) print_large_holds(object, sets[1], with_twin);
  }
}

}  // namespace discern::testing
