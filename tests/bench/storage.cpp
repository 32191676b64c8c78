// Reading, saving and opening, at letter's size and at ten times that.
#include <cstdio>

#include "core/formats/csv/csv.hpp"
#include "tests/bench/memory.hpp"
#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"

namespace discern::testing {
namespace {

double best_ms(const std::function<void()>& work) {
  double best = 1e9;
  for (int pass = 0; pass < 3; ++pass) best = std::min(best, 1000 * time_once(work).wall);
  return best;
}

}  // namespace

void bench_storage(const Arguments& /*none*/) {
  const Table letter = data_set("letter").train();
  for (const int times : {1, 10}) {
    Table rows;
    for (std::size_t row = 0; row < times * letter.size(); ++row)
      rows.add(letter.label(row % letter.size()), letter.features(row % letter.size()));
    for (const std::string object : {"discern.piecewise -count 32", "discern.knn -k 1"}) {
      Box box(object + " -autotrain 0 -backup 0");
      box.folder().write("set.csv", format_csv(rows));
      std::printf("\n[%s], %zu examples\n", object.c_str(), rows.size());
      std::printf("  reading the CSV takes %.1f MB\n",
                  peak_megabytes([&] { box.send("read set.csv"); }));
      print_at_most("  read from CSV",
                    best_ms([&] { (void)box.send("read set.csv").report("loaded"); }), 20 * times,
                    " ms");
      box.send("train, wait");
      // The first save makes its symbols, so it is the slowest.
      print_at_most("  patch saved", 1000 * time_once([&] { box.patch().save(); }).wall,
                    100 * times, " ms");
      print_at_most("  patch opened", best_ms([&] { box.reopen(); }), 100 * times, " ms");
      std::printf("  opening it takes %.1f MB, and the file has %.1f MB\n",
                  peak_megabytes([&] { box.reopen(); }),
                  static_cast<double>(box.folder().read("test.pd").size()) / 1e6);
    }
  }
}

}  // namespace discern::testing
