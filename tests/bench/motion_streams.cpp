// Spotting and following gestures in real streams.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

#include "tests/bench/motion.hpp"
#include "tests/bench/motion_score.hpp"

namespace discern::testing {
namespace {

// A set's streams, each with a box that has learnt its lesson.
struct Stage {
  std::string name;
  double least_f1;
  double least_leading_percent;
  std::vector<MotionStream> streams;
  std::vector<std::unique_ptr<Box>> boxes;
};

void on_each_stage(const std::function<void(Stage&)>& run) {
  for (const std::string name : {"mouse", "arm"}) {
    const MotionSet set(name);
    const bool is_mouse = name == "mouse";
    const std::array least_f1 = is_mouse ? std::array{0.96, 0.98} : std::array{0.90, 0.94};
    for (const int each : takes_per_class) {
      Stage stage{text(name, " from ", each),
                  least_f1.at(each == 1 ? 0 : 1),
                  is_mouse ? 85.0 : 75.0,
                  set.streams(),
                  {}};
      for (const MotionStream& stream : stage.streams) {
        Box& box = *stage.boxes.emplace_back(std::make_unique<Box>("discern.motion"));
        set.record(box, stream.lessons.at(each));
        faultless(box.send("train, wait"));
      }
      run(stage);
    }
  }
}

// Plays a stream, and hands over each output with its time.
void listen_to(Box& box, const Performance& performance,
               const std::function<void(const Output&, double)>& hear) {
  faultless(box.send("reset"));
  const double start = clock_getlogicaltime();
  box.on_output([&](const Output& output) { hear(output, clock_gettimesince(start)); });
  faultless(play(box, performance));
  faultless(box.advance(1000));
  box.on_output(nullptr);
}

std::vector<TimedLabel> labels_in(Box& box, const Performance& performance) {
  std::vector<TimedLabel> labels;
  listen_to(box, performance, [&](const Output& output, double ms) {
    if (output.outlet == Outlet::label) labels.push_back({to_text(output.message.atoms.at(0)), ms});
  });
  return labels;
}

using Mishap = Performance (*)(const Performance&);

Performance unharmed(const Performance& even) { return even; }

// Each frame comes up to half an interval early or late.
Performance jittered(const Performance& even) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> shift(-0.5, 0.5);
  Performance late = even;
  for (double& ms : late.times_ms) ms += shift(random) * even.times_ms[0];
  return late;
}

template <class Keeps>
Performance thinned(const Performance& even, Keeps keeps) {
  Performance thin;
  for (std::size_t i = 0; i < even.times_ms.size(); ++i) {
    if (keeps(i)) thin.add(even.frames.row(i), even.times_ms[i]);
  }
  return thin;
}

Performance with_drops(const Performance& even) {
  std::mt19937 random(1);
  return thinned(even, [&](std::size_t /*index*/) { return random() % 10 != 0; });
}

Performance at_half_rate(const Performance& even) {
  return thinned(even, [](std::size_t index) { return index % 2 == 0; });
}

Performance at_double_rate(const Performance& even) {
  Performance twice;
  std::vector<float> between(even.frames.columns);
  for (std::size_t i = 1; i < even.times_ms.size(); ++i) {
    std::ranges::transform(even.frames.row(i - 1), even.frames.row(i), between.begin(),
                           [](float before, float after) { return (before + after) / 2; });
    twice.add(between, (even.times_ms[i - 1] + even.times_ms[i]) / 2);
    twice.add(even.frames.row(i), even.times_ms[i]);
  }
  return twice;
}

SpottingScore spotting_score(Stage& stage, Mishap mishap, const std::vector<double>& from_ms = {}) {
  SpottingScore total;
  for (std::size_t i = 0; i < stage.streams.size(); ++i) {
    total.add(stage.streams[i], labels_in(*stage.boxes[i], mishap(stage.streams[i].performance)),
              from_ms.empty() ? 0 : from_ms[i]);
  }
  return total;
}

// The first thirty seconds that lie well between a stream's gestures, and the time of their end.
std::pair<std::vector<Performance>, double> idle_stretches(const MotionStream& stream) {
  constexpr double margin_ms = 250;
  const Performance& whole = stream.performance;
  const double frame_ms = whole.times_ms[0];
  std::vector<Performance> stretches(1);
  double total_ms = 0;
  std::size_t i = 0;
  for (; i < whole.times_ms.size() && total_ms < 30'000; ++i) {
    const auto is_near = [ms = whole.times_ms[i]](const StreamSpan& span) {
      return ms > span.first_ms - margin_ms && ms < span.last_ms + margin_ms;
    };
    Performance& open = stretches.back();
    if (std::ranges::none_of(stream.gestures, is_near) &&
        std::ranges::none_of(stream.botched, is_near)) {
      open.add(whole.frames.row(i), frame_ms * static_cast<double>(open.times_ms.size() + 1));
      total_ms += frame_ms;
    } else if (!open.times_ms.empty()) {
      stretches.emplace_back();
    }
  }
  if (stretches.back().times_ms.empty()) stretches.pop_back();
  return {stretches, whole.times_ms[i - 1]};
}

// A set that has none gets one for each draw, of its test takes.
std::vector<MotionStream> streams_of(const MotionSet& set, int each) {
  if (set.name != "kinect") return set.streams();
  std::vector<MotionStream> streams;
  for (const MotionDraw& draw : set.draws.at(each))
    streams.emplace_back(set.joined(draw.test)).lessons[each] = draw.teach;
  return streams;
}

}  // namespace

void bench_motion_spotting() {
  on_each_stage([](Stage& stage) {
    SpottingScore found = spotting_score(stage, unharmed);
    std::vector<double>& delays = found.delays_ms;
    std::ranges::sort(delays);
    std::printf("  %zu of %.0f found, %.0f false alarms\n", delays.size(), found.gestures,
                found.false_alarms);
    print_at_least(stage.name + ", F1", found.f1(), stage.least_f1, "");
    print_at_most(stage.name + ", median delay after the end",
                  delays.empty() ? HUGE_VAL : delays[delays.size() / 2], 150, " ms");
    const auto percent_from = [&delays](double earliest_ms) {
      const auto count =
          std::ranges::upper_bound(delays, 150.0) - std::ranges::lower_bound(delays, earliest_ms);
      return 100 * static_cast<double>(count) / static_cast<double>(delays.size());
    };
    print_at_least(stage.name + ", labels no later than 150 ms after the end",
                   percent_from(-HUGE_VAL), 50, " %");
    print_at_least(stage.name + ", labels within 150 ms either side of the end", percent_from(-150),
                   50, " %");
  });
}

// Each class is taught by itself, so the other gestures must set nothing off.
void bench_motion_alone() {
  for (const std::string name : {"arm", "kinect"}) {
    const MotionSet set(name);
    for (const int each : takes_per_class) {
      SpottingScore total;
      for (const MotionStream& stream : streams_of(set, each)) {
        std::map<std::string, TakeNumbers> lessons;
        for (const std::size_t take : stream.lessons.at(each))
          lessons[set.takes.at(take).label].push_back(take);
        for (const auto& lesson : lessons) {
          Box box("discern.motion");
          set.record(box, lesson.second);
          faultless(box.send("train, wait"));
          MotionStream own{{}, stream.gestures, stream.botched, {}};
          std::erase_if(own.gestures,
                        [&](const StreamSpan& span) { return span.label != lesson.first; });
          total.add(own, labels_in(box, stream.performance));
        }
      }
      std::printf("  %s from %d: F1 %.3f, %zu of %.0f found, %.0f false alarms\n", name.c_str(),
                  each, total.f1(), total.delays_ms.size(), total.gestures, total.false_alarms);
    }
  }
}

// Only what follows the ignored stretches is scored, with and without them.
void bench_motion_ignoring() {
  on_each_stage([](Stage& stage) {
    std::vector<double> from_ms;
    for (const MotionStream& each : stage.streams) from_ms.push_back(idle_stretches(each).second);
    const auto score_at = [&](const std::string& sensitivity) {
      for (const auto& box : stage.boxes) faultless(box->send("sensitivity " + sensitivity));
      return spotting_score(stage, unharmed, from_ms);
    };
    const bool is_mouse = stage.name.starts_with("mouse");
    const double f1 = score_at("0.5").f1();
    const double false_alarms = is_mouse ? score_at("0.8").false_alarms : 0;
    for (std::size_t i = 0; i < stage.streams.size(); ++i) {
      const std::vector<Performance> stretches = idle_stretches(stage.streams[i]).first;
      for (const Performance& each : stretches) {
        faultless(play(*stage.boxes[i], {"ignore", {}}, each, "stop"));
      }
      faultless(stage.boxes[i]->send("train, wait"));
    }
    print_at_least(stage.name + ", F1 after 30 s of ignore", score_at("0.5").f1(), f1, "");
    if (!is_mouse) return;
    print_at_most(stage.name + ", false alarms then at sensitivity 0.8",
                  score_at("0.8").false_alarms, false_alarms / 2, "");
  });
}

void bench_motion_timing() {
  on_each_stage([](Stage& stage) {
    const double even = spotting_score(stage, unharmed).f1();
    for (const auto& [name, mishap] : {std::pair<const char*, Mishap>{"jitter", jittered},
                                       {"a tenth dropped", with_drops},
                                       {"half the rate", at_half_rate},
                                       {"double the rate", at_double_rate}}) {
      print_at_least(text(stage.name, ", F1 with ", name), spotting_score(stage, mishap).f1(),
                     even - 0.03, "");
    }
  });
}

void bench_motion_following() {
  on_each_stage([](Stage& stage) {
    double gestures = 0;
    double leading = 0;
    double progress_error = 0;
    for (std::size_t i = 0; i < stage.streams.size(); ++i) {
      const MotionStream& stream = stage.streams[i];
      gestures += static_cast<double>(stream.gestures.size());
      faultless(stage.boxes[i]->send("follow 1, wait"));
      auto next = stream.gestures.begin();
      listen_to(*stage.boxes[i], stream.performance, [&](const Output& output, double ms) {
        if (output.message.selector != "following" || next == stream.gestures.end()) return;
        const double progress = (ms - next->first_ms) / (next->last_ms - next->first_ms);
        if (progress < 0.5) return;
        leading += to_text(output.message.atoms.at(0)) == next->label ? 1 : 0;
        progress_error += std::abs(output.message.number(1) - progress);
        ++next;
      });
    }
    print_at_least(stage.name + ", the class leads halfway", 100 * leading / gestures,
                   stage.least_leading_percent, " %");
    print_at_most(stage.name + ", mean error of progress", progress_error / gestures, 0.1, "");
  });
}

}  // namespace discern::testing
