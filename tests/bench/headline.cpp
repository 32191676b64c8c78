// Accuracy, speed and training beside a kernel SVM.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>

#include "tests/bench/memory.hpp"
#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/common/synthetic.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

double mean_from_few(std::size_t each) {
  constexpr unsigned draws = 8;
  const std::vector<DataSet> sets = data_sets();
  double sum = 0;
  for (const DataSet& set : sets) {
    const Table train = set.train();
    const Table test = set.test();
    for (unsigned seed = 1; seed <= draws; ++seed) {
      Box box("discern -balance 0");
      box.add(few_of(train, each, seed));
      box.send("wait");
      sum += score(box, test).percent;
    }
  }
  return sum / static_cast<double>(draws * sets.size());
}

// The processor time that the workers go on spending after `clear`, at worst, over many moments.
double worst_cancellation_ms(const DataSet& set, double search_seconds) {
  constexpr int moments = 12;
  double worst = 0;
  for (int moment = 0; moment < moments; ++moment) {
    Box box("discern");
    box.send(Message{"read", {set.train_file()}});
    box.send("train");
    sleep_ms(1000 * search_seconds * moment / moments);
    box.send("clear");
    const std::clock_t start = std::clock();
    sleep_ms(300);
    worst = std::max(worst, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return worst;
}

// The fewest planes with which each method reaches the best accuracy that both reach.
bool print_planes_at_equal_accuracy(const DataSet& set) {
  std::array<std::vector<BoxMeasurement>, 2> curves;
  double goal = 100;
  for (std::size_t m = 0; m < 2; ++m) {
    for (const int count : {1, 2, 4, 8, 16, 32}) {
      curves[m].push_back(measure_box(
          text(m == 0 ? "discern.proto" : "discern.piecewise", " -count ", count), set));
    }
    goal = std::min(goal, std::ranges::max(curves[m], {}, &Measurement::percent).percent);
  }
  std::array<double, 2> planes{1e9, 1e9};
  for (std::size_t m = 0; m < 2; ++m) {
    for (const BoxMeasurement& point : curves[m]) {
      if (point.percent >= goal) planes[m] = std::min(planes[m], point.planes);
    }
  }
  std::printf("  %-12s %8.2f %8.0f %10.0f\n", set.name.c_str(), goal, planes[0], planes[1]);
  return planes[1] < planes[0];
}

}  // namespace

void bench_headline(const Arguments& /*none*/) {
  const DataSet letter = data_set("letter");
  const Measurement svm = measure_libsvm(PeerData(letter));
  std::printf("%s on letter: %.2f %%, %.0f ns, trained in %.2f s\n", svm.name.c_str(), svm.percent,
              svm.decision_ns, svm.training_seconds);
  const BoxMeasurement piecewise = measure_box("discern.piecewise", letter);
  print_at_least("[discern.piecewise] on letter", piecewise.percent, 97.3, " %");
  print_at_least("  decides faster than libsvm", svm.decision_ns / piecewise.decision_ns, 300, "x");
  print_at_least(
      "  with -count 32, trains faster than libsvm",
      svm.training_seconds / measure_box("discern.piecewise -count 32", letter).training_seconds, 2,
      "x");
  print_at_least("[discern.proto] on letter", measure_box("discern.proto", letter).percent, 97,
                 " %");

  const BoxMeasurement all = measure_box("discern", letter);
  print_at_least("[discern] on letter decides faster than libsvm",
                 svm.decision_ns / all.decision_ns, 100, "x");
  print_at_most("  searches in libsvm's time", all.training_seconds / svm.training_seconds, 5, "x");
  print_at_most("  works on after a cancellation",
                worst_cancellation_ms(letter, all.training_seconds), 50, " ms");
  Box small("discern -autotrain 0");
  small.add(draw({.classes = 10, .per_class = 20, .features = 100, .spacing = 3}));
  print_at_most("[discern] searches 10 classes x 20 examples x 100 features",
                time_once([&] { small.send("train, wait"); }).wall, 0.25, " s");
  print_at_most("[discern] on shuttle peaks", peak_megabytes([] {
                  Box box("discern");
                  train_on(box, data_set("shuttle"));
                }),
                200, " MB");
  print_at_least("[discern] from 5 examples per class, mean", mean_from_few(5), 74.5, " %");
  print_at_least("[discern] from 20 examples per class, mean", mean_from_few(20), 84.2, " %");
}

void bench_planes(const Arguments& /*none*/) {
  std::printf("  %-12s %8s %8s %10s\n", "set", "right %", ".proto", ".piecewise");
  const std::vector<DataSet> sets = data_sets();
  const auto fewer = std::ranges::count_if(sets, print_planes_at_equal_accuracy);
  print_at_least("sets on which [discern.piecewise] needs fewer planes", static_cast<double>(fewer),
                 std::floor(static_cast<double>(sets.size()) / 2) + 1, "");
}

}  // namespace discern::testing
