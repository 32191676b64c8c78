#include "tests/bench/timing.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>

namespace discern::testing {
namespace {

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

Spread gross_spread(std::size_t count, const std::function<void(std::size_t)>& decide, bool cold) {
  static std::vector<char> other_things(1U << 20U);
  std::vector<double> times(1000);
  for (std::size_t i = 0; i < times.size(); ++i) {
    for (std::size_t at = 0; cold && at < other_things.size(); at += 64) ++other_things[at];
    const auto start = std::chrono::steady_clock::now();
    decide(i % count);
    times[i] =
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return {times[499], times[998]};
}

Spread net_of(const Spread& gross, const Spread& floor) {
  return {gross.median - floor.median, gross.rare - floor.median};
}

Measurement gross_times(Box& box, const Table& rows, bool with_spreads) {
  std::vector<PreparedMessage> lists;
  lists.reserve(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    lists.emplace_back(list_message(rows.features(row)));
  }
  box.disconnect_outlets();
  t_pd* const inlet = box.inlet();
  Measurement times;
  const auto send = [&](std::size_t i) { lists[i].send_to(inlet); };
  if (with_spreads) {
    time_decisions(lists.size(), send, times);
  } else {
    times.decision_ns = mean_decision_ns(lists.size(), send);
  }
  if (const Reply reply = box.take_reply(); !reply.errors.empty()) fail(reply.transcript());
  return times;
}

Measurement floor_times(const Table& rows, bool with_spreads) {
  Box floor("list length", 1, 1);
  return gross_times(floor, rows, with_spreads);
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

double processor_seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double best_ns_per_item(std::size_t items, const std::function<void()>& pass) {
  constexpr int fewest_passes = 3;
  constexpr double least_seconds = 0.03;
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

Spread spread_of(std::size_t count, const std::function<void(std::size_t)>& decide, bool cold) {
  static const Spread clock = gross_spread(
      1, [](std::size_t) {}, false);
  return net_of(gross_spread(count, decide, cold), clock);
}

double floor_ns_per_list(const Table& rows) { return floor_times(rows, false).decision_ns; }

double net_ns_per_list(Box& box, const Table& rows) {
  return gross_times(box, rows, false).decision_ns - floor_ns_per_list(rows);
}

void time_lists(Box& box, const Table& rows, Measurement& result) {
  const Measurement gross = gross_times(box, rows, true);
  const Measurement floor = floor_times(rows, true);
  result.decision_ns = gross.decision_ns - floor.decision_ns;
  result.warm = net_of(gross.warm, floor.warm);
  result.cold = net_of(gross.cold, floor.cold);
}

}  // namespace discern::testing
