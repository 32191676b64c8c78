// Data as a rehearsal leaves it, through Pd.
#include "tests/common/messy.hpp"

#include <cstdio>

#include "core/formats/csv/csv.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

// Each set is learnt many times over, so a large one is cut down to about this many rows.
constexpr std::size_t most_messy_rows = 1500;

struct MessyFigures {
  double clean = 0;
  double glitch = 0;
  double doubled = 0;
  double woken = 0;
  double evaluate_gap = 0;
  double glitch_is_first = 0;
  double far_confidence = 0;  // above chance
  double take_right = 0;
  double take_evaluate = 0;
  double take_confidence = 0;
};

void learn(Box& box, const Table& examples) {
  box.folder().write("train.csv", format_csv(examples));
  box.send("read train.csv, wait");
}

double mean_confidence(Box& box, const Table& rows) {
  double sum = 0;
  for (const Output& output : box.classify(rows).outputs) {
    if (output.outlet == Outlet::confidence) sum += output.message.number(0);
  }
  return sum / static_cast<double>(rows.size());
}

Table at_most(const Table& table) {
  return table.size() <= most_messy_rows
             ? table
             : few_of(table, most_messy_rows / table.labels().size(), 1);
}

void measure_messy(const std::string& object, const DataSet& set, double share,
                   MessyFigures& sums) {
  const Table train = at_most(set.train());
  const Table test = at_most(set.test());
  Box box(object + " -balance 0 -backup 0");
  const auto evaluated = [&box] { return 100 * box.send("evaluate, wait").figure("accuracy"); };

  learn(box, train);
  sums.clean += share * score(box, test).percent;
  sums.far_confidence += share * (mean_confidence(box, moved_out(test, train, 30)) -
                                  1 / static_cast<double>(train.labels().size()));
  const double before = evaluated();

  learn(box, doubled(train));
  sums.doubled += share * score(box, test).percent;
  sums.evaluate_gap += share * std::abs(evaluated() - before);

  learn(box, with_glitch(train, train.size() / 2));
  sums.glitch += share * score(box, test).percent;
  const double glitch_id = box.send("examples").reports("example").at(train.size() / 2).number(0);
  const std::vector<Message> suspects = box.send("evaluate, wait").reports("suspect");
  if (!suspects.empty() && suspects[0].number(0) == glitch_id) ++sums.glitch_is_first;

  learn(box, with_idle_feature(train, 0));
  sums.woken += share * score(box, with_idle_feature(test, 0.5F)).percent;

  box.send("clear");
  box.add(drifting_takes(train, 1));
  box.send("wait");
  sums.take_right += share * score(box, test).percent;
  sums.take_confidence += share * 100 * mean_confidence(box, test);
  sums.take_evaluate += share * evaluated();
}

}  // namespace

void bench_messy(const Arguments& objects_and_sets) {
  const std::vector<DataSet> sets = chosen_sets(objects_and_sets);
  for (const std::string& object : chosen_objects(objects_and_sets)) {
    MessyFigures mean;
    for (const DataSet& set : sets)
      measure_messy(object, set, 1 / static_cast<double>(sets.size()), mean);
    std::printf("\n[%s -balance 0]: %.1f %% right on clean data\n", object.c_str(), mean.clean);
    print_at_most("lost to a glitch", mean.clean - mean.glitch, 1, " points");
    print_at_most("lost to doubled rows", mean.clean - mean.doubled, 1, " points");
    print_at_most("lost to an idle feature that wakes", mean.clean - mean.woken, 3, " points");
    print_at_most("evaluate moves, with doubled rows", mean.evaluate_gap, 2, " points");
    print_at_least("the glitch is the first suspect", mean.glitch_is_first,
                   static_cast<double>(sets.size()), " sets");
    print_at_most("confidence over chance, 30 deviations out", mean.far_confidence, 0.1, "");
    std::printf(
        "  one drifting take per class: %.0f %% right, evaluate says %.0f %%, confidence %.0f %%\n",
        mean.take_right, mean.take_evaluate, mean.take_confidence);
    std::fflush(stdout);
  }
}

}  // namespace discern::testing
