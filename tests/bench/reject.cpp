// What `reject 0.05` loses and catches, through Pd.
#include <algorithm>
#include <cstdio>

#include "core/numeric/sampling.hpp"
#include "tests/bench/sections.hpp"
#include "tests/common/messy.hpp"
#include "tests/support/box.hpp"

namespace discern::testing {
namespace {

Table rows_where(const Table& all, const std::function<bool(std::size_t)>& holds) {
  Table some;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (holds(row)) some.add(all.label(row), all.features(row), all.continues_take(row));
  }
  return some;
}

double percent_far(Box& box, const Table& rows) {
  return 100.0 *
         static_cast<double>(std::ranges::count(box.classify(rows).from(Outlet::reason), 'f')) /
         static_cast<double>(rows.size());
}

// Each class in turn is left untaught.
void print_rejection(const std::string& name, double prototype) {
  const Table train = data_set(name).train();
  const Table test = data_set(name).test();
  double caught = 0;
  double lost = 0;
  const auto classes = static_cast<double>(train.labels().size());
  for (const Label& untaught : train.labels()) {
    Box box("discern.mindist -reject 0.05 -backup 0");
    box.add(rows_where(train, [&](std::size_t row) { return train.label(row) != untaught; }));
    box.send("wait");
    caught +=
        percent_far(
            box, rows_where(test, [&](std::size_t row) { return test.label(row) == untaught; })) /
        classes;
    lost +=
        percent_far(
            box, rows_where(test, [&](std::size_t row) { return test.label(row) != untaught; })) /
        classes;
  }
  std::printf("%s: reject 0.05 turns away %.1f %% of the genuine test half\n", name.c_str(), lost);
  print_at_least("  and catches of an untaught class", caught, prototype, " %");
}

using LessonMaker = std::function<Table(const Table& train, unsigned seed)>;

void teach_anew(Box& box, const Table& lesson) {
  box.send("clear");
  for (std::size_t row = 0; row < lesson.size(); ++row) {
    const bool starts_take =
        !lesson.continues_take(row) && row + 1 < lesson.size() && lesson.continues_take(row + 1);
    if (starts_take) box.send(text("record ", to_text(lesson.label(row))));
    const bool in_take = starts_take || lesson.continues_take(row);
    box.send(in_take ? list_message(lesson.features(row))
                     : add_message(lesson.label(row), lesson.features(row)));
  }
  box.send("stop, wait");
}

// Each draw is taught whole, and then again without one of its classes.
void print_rejection_from_little(const std::string& what, const LessonMaker& make,
                                 double most_lost) {
  constexpr unsigned draws = 12;
  const std::vector<DataSet> sets = data_sets();
  const auto runs = static_cast<double>(draws * sets.size());
  double lost = 0;
  double caught = 0;
  double far_caught = 0;
  for (const DataSet& set : sets) {
    const Table train = set.train();
    const Table test = set.test();
    const std::size_t stride = 1 + test.size() / 500;
    const Table genuine = rows_where(test, [&](std::size_t row) { return row % stride == 0; });
    const Table far = moved_out(genuine, train, 30);
    const Table strangers = few_of(test, 100, 1);
    Box box("discern.mindist -reject 0.05 -backup 0");
    for (unsigned draw = 0; draw < draws; ++draw) {
      const Table lesson = make(train, draw);
      teach_anew(box, lesson);
      lost += percent_far(box, genuine);
      far_caught += percent_far(box, far);
      const Label& untaught = test.labels()[draw % test.labels().size()];
      teach_anew(
          box, rows_where(lesson, [&](std::size_t row) { return lesson.label(row) != untaught; }));
      caught += percent_far(box, rows_where(strangers, [&](std::size_t row) {
                              return strangers.label(row) == untaught;
                            }));
    }
  }
  std::printf("reject 0.05 from %s per class\n", what.c_str());
  print_at_most("  genuine input lost", lost / runs, most_lost, " %");
  print_at_least("  an untaught class caught", caught / runs, 22, " %");
  print_at_least("  input 30 deviations out caught", far_caught / runs, 100, " %");
}

}  // namespace

void bench_reject(const Arguments& /*none*/) {
  const auto few = [](std::size_t each) {
    return [each](const Table& train, unsigned seed) { return few_of(train, each, seed); };
  };
  print_rejection_from_little("one example", few(1), 15);
  print_rejection_from_little("one take", drifting_takes, 15);
  print_rejection_from_little("five examples", few(5), 7);
  for (const auto& [name, prototype] : {std::pair{"letter", 64},
                                        {"pendigits", 83},
                                        {"dollar", 59},
                                        {"optdigits", 48},
                                        {"snare", 40}}) {
    print_rejection(name, prototype);
  }
}

}  // namespace discern::testing
