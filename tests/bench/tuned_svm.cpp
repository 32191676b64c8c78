// [discern] beside an RBF SVM that is tuned too.
#include <cmath>
#include <cstdio>

#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {

void bench_tuned_svm(const Arguments& names) {
  const std::vector<DataSet> sets = chosen_sets(names);
  std::printf("  %-12s %5s %12s %8s %8s %10s %8s %12s\n", "set", "C", "gamma x width", "SVM %",
              "CPU s", "discern %", "CPU s", "balance 1, %");
  const auto count = static_cast<double>(sets.size());
  double svm_mean = 0;
  double our_mean = 0;
  double balanced_mean = 0;
  double log_ratio = 0;
  for (const DataSet& set : sets) {
    const TunedSvm svm = tune_libsvm(PeerData(set));
    Box box("discern -balance 0 -autotrain 0 -backup 0");
    box.send(Message{"read", {set.train_file()}});
    const double seconds = processor_seconds([&] { box.send("train, wait"); });
    const double percent = score(box, set.test()).percent;
    box.send("balance 1, train, wait");
    const double balanced = score(box, set.test()).percent;
    std::printf("  %-12s %5g %13g %8.2f %8.3f %10.2f %8.3f %12.2f\n", set.name.c_str(), svm.cost,
                svm.gamma_times_width, svm.percent, svm.seconds, percent, seconds, balanced);
    svm_mean += svm.percent / count;
    our_mean += percent / count;
    balanced_mean += balanced / count;
    log_ratio += std::log(svm.seconds / seconds) / count;
  }
  std::printf("means: tuned SVM %.2f %%; [discern] %.2f %% with balance 0, %.2f %% with 1\n",
              svm_mean, our_mean, balanced_mean);
  std::printf("the SVM's search and training take %.2fx the CPU time, in geometric mean\n",
              std::exp(log_ratio));
}

}  // namespace discern::testing
