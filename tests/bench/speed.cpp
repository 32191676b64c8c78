// Time per decision on letter: our objects through Pd, and the peers, in one run.
#include <cstdio>

#include "core/io/file.hpp"
#include "tests/bench/chart.hpp"
#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/classifiers.hpp"

namespace discern::testing {
namespace {

Measurement print_speed(const Measurement& row) {
  std::printf("%-46s %8.2f %12.3f %12.0f\n", row.name.c_str(), row.percent, row.training_seconds,
              row.decision_ns);
  return row;
}

void print_twice_as_fast(const Measurement& ours, const Measurement& peer) {
  print_at_least(text("[", ours.name, "] against ", peer.name), peer.decision_ns / ours.decision_ns,
                 2, "x");
}

}  // namespace

void bench_speed(const Arguments& /*none*/) {
  const DataSet letter = data_set("letter");
  const PeerData data(letter);
  std::printf("Ours are net of [list length], which takes %.0f ns.\n\n",
              floor_ns_per_list(letter.test()));
  std::printf("%-46s %8s %12s %12s\n", "", "right %", "training s", "decision ns");

  const Measurement nanoflann = print_speed(measure_nanoflann(data));
  const Measurement nanoflann_of_16 = print_speed(measure_nanoflann_of_16(data));
  // This one finds the very neighbours that nanoflann finds.
  const Measurement same_search =
      print_speed(measure_box("discern.knn -k 1 -scale standard", letter));
  const Measurement knn = print_speed(measure_box("discern.knn", letter));
  const Measurement liblinear = print_speed(measure_liblinear(data));
  const Measurement linear = print_speed(measure_box("discern.linear", letter));

  std::printf("\n");
  for (const Measurement& peer : {nanoflann, nanoflann_of_16}) {
    print_twice_as_fast(same_search, peer);
    print_twice_as_fast(knn, peer);
  }
  print_twice_as_fast(linear, liblinear);
}

void bench_chart(const Arguments& /*none*/) {
  const DataSet letter = data_set("letter");
  const PeerData data(letter);
  std::vector points{measure_nanoflann(data), measure_faiss(data), measure_liblinear(data),
                     measure_libsvm(data), measure_libsvm(data, Kernel::linear)};
  for (const char* object : classifiers) points.push_back(measure_box(object, letter));
  const char* path = DISCERN_BUILD_DIR "/accuracy-and-time.svg";
  write_file(path, chart_of("letter: accuracy against time per decision", points));
  std::printf("wrote %s\n", path);
}

}  // namespace discern::testing
