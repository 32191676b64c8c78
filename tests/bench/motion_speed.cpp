// What [discern.motion] costs, beside plain time warping.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>

#include "tests/bench/call_times.hpp"
#include "tests/bench/memory.hpp"
#include "tests/bench/motion.hpp"
#include "tests/bench/peer_dtw.hpp"

namespace discern::testing {
namespace {

std::vector<Grid<float>> frames_of(const MotionSet& set, const TakeNumbers& numbers) {
  std::vector<Grid<float>> all;
  for (const std::size_t number : numbers) all.push_back(set.takes.at(number).frames);
  return all;
}

// The first person's stream or, for a set that has none, a draw's test takes end to end.
MotionStream stream_for_speed(const MotionSet& set) {
  if (set.name != "kinect") return set.streams().front();
  MotionStream stream;
  Grid<float> frames;
  for (const Grid<float>& take : frames_of(set, set.draws.at(1).front().test)) {
    for (std::size_t i = 0; i < take.rows(); ++i) frames.add_row(take.row(i));
  }
  stream.performance = evenly_spaced(frames, set.rate);
  for (const int each : takes_per_class) stream.lessons[each] = set.draws.at(each).front().teach;
  return stream;
}

void compare_frames(const MotionSet& set, const MotionStream& stream, int each) {
  const Performance& performance = stream.performance;
  Box box("discern.motion");
  set.record(box, stream.lessons.at(each));
  faultless(box.send("train, wait"));
  box.disconnect_outlets();
  t_pd* const inlet = box.inlet();
  CallTimes ours(performance.times_ms.size());
  CallTimes theirs = ours;
  for (int pass = 0; pass < CallTimes::passes; ++pass) {
    faultless(box.send("reset"));
    at_each_time(performance, [&](std::size_t i) {
      PreparedMessage frame(frame_message(performance.frames.row(i)));
      ours.time(i, [&] { frame.send_to(inlet); });
    });
    SubsequenceDtw dtw(frames_of(set, stream.lessons.at(each)));
    for (std::size_t i = 0; i < performance.times_ms.size(); ++i) {
      theirs.time(i, [&] { dtw.frame(performance.frames.row(i)); });
    }
  }
  const std::string name = text(set.name, " from ", each);
  std::printf("  a frame takes %.2f us, and %.2f us by DTW\n", ours.mean_us(), theirs.mean_us());
  print_at_most(name + ", a frame against DTW", ours.mean_us() / theirs.mean_us(), 0.5, "");
  print_at_most(name + ", the longest frame", ours.worst_us() / 1000, hold_limit_ms, " ms");
  print_at_most(name + ", allocations", static_cast<double>(ours.allocations), 0, "");
}

// The time of `gate 0` as a share of DTW's, on some of the first draw's test takes.
double naming_against_dtw(const MotionSet& set) {
  constexpr std::size_t movements = 12;
  const MotionDraw& draw = set.draws.at(3).front();
  const std::vector<Grid<float>> taught = frames_of(set, draw.teach);
  Box box("discern.motion -mode gate");
  set.record(box, draw.teach);
  faultless(box.send("train, wait"));
  box.disconnect_outlets();
  t_pd* const inlet = box.inlet();
  PreparedMessage close(Message{"gate", {Real{0}}});
  CallTimes ours(movements);
  CallTimes theirs = ours;
  for (std::size_t call = 0; call < CallTimes::passes * movements; ++call) {
    const std::size_t i = call % movements;
    const Grid<float>& frames = set.takes.at(draw.test[i * draw.test.size() / movements]).frames;
    box.send("gate 1");
    faultless(play(box, evenly_spaced(frames, set.rate)));
    ours.time(i, [&] { close.send_to(inlet); });
    theirs.time(i, [&] { nearest_by_dtw(taught, frames); });
  }
  std::printf("  %-13s naming takes %7.1f us, and %8.1f us by DTW\n", set.name.c_str(),
              ours.mean_us(), theirs.mean_us());
  return ours.mean_us() / theirs.mean_us();
}

struct TrainingCost {
  double seconds = 0;  // of CPU time, on all threads
  double megabytes = 0;
  double recorded_seconds = 0;
};

// On the first takes of each class.
TrainingCost training_cost(const MotionSet& set, int each) {
  TrainingCost cost;
  TakeNumbers lesson;
  std::map<std::string, int> counts;
  for (const auto& [number, take] : set.takes) {
    if (++counts[take.label] > each) continue;
    lesson.push_back(number);
    cost.recorded_seconds += static_cast<double>(take.frames.rows()) / set.rate;
  }
  if (lesson.size() != each * counts.size()) fail(set.name, " has too few takes");
  Box box("discern.motion");
  cost.megabytes = peak_megabytes([&] {
    set.record(box, lesson);
    const std::clock_t start = std::clock();
    faultless(box.send("train, wait"));
    cost.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  });
  return cost;
}

}  // namespace

void bench_motion_speed() {
  for (const char* name : {"mouse", "arm", "kinect"}) {
    const MotionSet set(name);
    const MotionStream stream = stream_for_speed(set);
    for (const int each : takes_per_class) compare_frames(set, stream, each);
  }
  double logs = 0;
  for (const auto& [name, rate] : motion_rates)
    logs += std::log(naming_against_dtw(MotionSet(name)));
  print_at_most("naming against DTW, in geometric mean",
                std::exp(logs / static_cast<double>(motion_rates.size())), 0.5, "");
}

void bench_motion_training() {
  for (const std::string name : {"mouse", "arm", "kinect"}) {
    const MotionSet set(name);
    const std::array costs{training_cost(set, 1), training_cost(set, 3), training_cost(set, 10)};
    double share = 0;
    for (const TrainingCost& cost : costs) {
      std::printf("  %.0f s of takes: %.3f s, %.1f MB\n", cost.recorded_seconds, cost.seconds,
                  cost.megabytes);
      share = std::max(share, cost.seconds / cost.recorded_seconds);
    }
    print_at_most(name + ", training against the time recorded", share, 0.05, "");
    print_at_most(name + ", time at ten times the takes", costs[2].seconds / costs[0].seconds, 12,
                  "");
    print_at_most(name + ", memory at ten times the takes", costs[2].megabytes / costs[0].megabytes,
                  12, "");
  }
}

}  // namespace discern::testing
