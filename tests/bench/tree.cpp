// All pairwise planes against the tree of dichotomies.
#include <cstdio>

#include "tests/bench/memory.hpp"
#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/common/synthetic.hpp"

namespace discern::testing {

void bench_tree(const Arguments& /*none*/) {
  const double pairwise = print_accuracy_table("discern.pairwise", data_sets()).percent;
  print_accuracy_table("discern.tree -criterion separation", data_sets());
  print_accuracy_table("discern.tree -criterion closest", data_sets());
  const double tree = print_accuracy_table("discern.tree", data_sets()).percent;
  std::printf("\n");
  print_at_least("[discern.pairwise], mean", pairwise,
                 mean_reference(data_sets(), "linear_ovo") - 0.5, " %");
  print_at_least("[discern.tree], mean", tree, pairwise, " %");

  const DataSet letter = data_set("letter");
  const PeerData data(letter);
  const BoxMeasurement ours = measure_box("discern.tree", letter);
  print_at_least("[discern.tree] on letter", ours.percent, 92, " %");
  print_at_most("  planes per decision", ours.cost, 16, "");
  print_at_least("  decides faster than liblinear",
                 measure_liblinear(data).decision_ns / ours.decision_ns, 2, "x");
  print_at_most("  trains in libsvm's time",
                ours.training_seconds / measure_libsvm(data).training_seconds, 3, "x");

  const Table many = draw({.classes = 200, .per_class = 50, .features = 32, .spacing = 3});
  for (const std::string object :
       {"discern.tree", "discern.tree -minimize 1", "discern.pairwise"}) {
    Elapsed elapsed;
    const double peak = peak_megabytes([&] {
      Box box(object + " -autotrain 0");
      box.add(many);
      elapsed = time_once([&] { (void)box.send("train, wait").report("trained"); });
    });
    print_at_most(text("[", object, "] on 200 classes of 50 examples, ",
                       static_cast<int>(elapsed.wall + 1), " s"),
                  peak, 1000, " MB");
  }
}

}  // namespace discern::testing
