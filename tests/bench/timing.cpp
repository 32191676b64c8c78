#include "tests/bench/timing.hpp"

#include <algorithm>
#include <ctime>
#include <limits>

namespace discern::testing {
namespace {

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

double gross_ns_per_list(Box& box, const Table& rows) {
  std::vector<PreparedMessage> lists;
  lists.reserve(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    lists.emplace_back(list_message(rows.features(row)));
  }
  box.disconnect_outlets();
  t_pd* const inlet = box.inlet();
  const double ns = best_ns_per_item(lists.size(), [&] {
    for (PreparedMessage& list : lists) list.send_to(inlet);
  });
  if (const Reply reply = box.take_reply(); !reply.errors.empty()) fail(reply.transcript());
  return ns;
}

}  // namespace

Elapsed time_once(const std::function<void()>& work) {
  // The CPU clock is a system call, so it is read outside the wall clock, which is not.
  const double cpu = seconds_on(CLOCK_THREAD_CPUTIME_ID);
  const double wall = seconds_on(CLOCK_MONOTONIC);
  work();
  Elapsed elapsed;
  elapsed.wall = seconds_on(CLOCK_MONOTONIC) - wall;
  elapsed.cpu = seconds_on(CLOCK_THREAD_CPUTIME_ID) - cpu;
  return elapsed;
}

double best_ns_per_item(std::size_t items, const std::function<void()>& pass) {
  constexpr int fewest_passes = 3;
  constexpr double least_seconds = 0.1;
  // A short pass is repeated, or reading the clock would be much of what is measured.
  constexpr double least_seconds_per_pass = 0.001;
  const int repeats = 1 + static_cast<int>(least_seconds_per_pass / (time_once(pass).cpu + 1e-6));
  double best = std::numeric_limits<double>::infinity();
  double spent = 0;
  for (int passes = 0; passes < fewest_passes || spent < least_seconds; ++passes) {
    const double seconds = time_once([&] {
                             for (int repeat = 0; repeat < repeats; ++repeat) pass();
                           }).cpu;
    best = std::min(best, seconds / repeats);
    spent += seconds;
  }
  return 1e9 * best / static_cast<double>(items);
}

double floor_ns_per_list(const Table& rows) {
  Box floor("list length", 1, 1);
  return gross_ns_per_list(floor, rows);
}

double net_ns_per_list(Box& box, const Table& rows) {
  return gross_ns_per_list(box, rows) - floor_ns_per_list(rows);
}

}  // namespace discern::testing
