// How long a small lesson waits while large ones are being trained.
#include <algorithm>
#include <cstdio>
#include <list>

#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"

namespace discern::testing {
namespace {

struct Delays {
  double answer_ms = 0;
  double trained_ms = 0;
};

Delays time_lesson(const Table& lesson) {
  Box box("discern -backup 0");
  box.add(lesson);
  bool trained = false;
  const auto step = [&] {
    const Reply reply = box.send(list_message(lesson.features(0)));
    trained = trained || !reply.reports("trained").empty();
    trained = !box.advance_in_real_time(tick_ms).reports("trained").empty() || trained;
    return reply.answer() != "untrained";
  };
  const double answer = time_once([&] {
                          while (!step()) {
                          }
                        }).wall;
  const double rest = time_once([&] {
                        while (!trained) step();
                      }).wall;
  return {1000 * answer, 1000 * (answer + rest)};
}

// The worst of three lessons in a row, the first of which comes just after the large ones.
Delays delays_behind(int jobs, const Table& lesson) {
  std::list<Box> large;
  for (int i = 0; i < jobs; ++i) {
    large.emplace_back("discern -backup 0 -keep 0 -autotrain 0")
        .send("read " + data_set("letter").train_file());
  }
  for (Box& each : large) each.send("train");
  Delays worst;
  for (int round = 0; round < 3; ++round) {
    const Delays delays = time_lesson(lesson);
    worst = {std::max(worst.answer_ms, delays.answer_ms),
             std::max(worst.trained_ms, delays.trained_ms)};
  }
  return worst;
}

}  // namespace

void bench_queue(const Arguments& /*none*/) {
  for (const char* name : {"iris", "vowel"}) {
    const Table lesson = data_set(name).train();
    const Delays alone = delays_behind(0, lesson);
    std::printf("%s alone: answers after %.1f ms, and is trained after %.1f ms\n", name,
                alone.answer_ms, alone.trained_ms);
    for (const int jobs : {1, 4, 16}) {
      const Delays behind = delays_behind(jobs, lesson);
      print_at_most(text("  behind ", jobs, " of letter, it answers after"), behind.answer_ms,
                    2 * alone.answer_ms + 50, " ms");
      print_at_most("    and is trained after", behind.trained_ms, 2 * alone.trained_ms + 50,
                    " ms");
    }
  }
}

}  // namespace discern::testing
