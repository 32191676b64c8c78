// Every classifier beside its peer, on every data set and on synthetic shapes.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/synthetic.hpp"

namespace discern::testing {
namespace {

// libsvm takes minutes on more than this.
constexpr std::size_t most_for_libsvm = 20'000;
constexpr std::size_t most_queries = 1000;

constexpr std::array<Clouds, 7> synthetic_shapes{{{2, 5, 2, 3},
                                                  {5, 20, 8, 3},
                                                  {4, 50, 1000, 6},
                                                  {20, 100, 100, 5},
                                                  {200, 25, 32, 5},
                                                  {10, 200, 300, 6},
                                                  {10, 50'000, 4, 3}}};

struct Contest {
  const char* object;
  const char* peer;
  double decides;       // the least ratio on any shape; 0 for none
  double decides_mean;  // the least geometric mean
  double trains;
  std::size_t from_classes = 0;
  std::size_t trains_from_examples = 0;
};

constexpr std::array<Contest, 9> contests{
    {{"discern.knn -k 1 -scale standard", "search", 2, 0, 0.5},
     {"discern.mindist", "liblinear", 2, 4, 2},
     {"discern.linear -regularize 1", "liblinear", 2, 4, 2},
     {"discern.signs -regularize 1", "liblinear", 2, 4, 2},
     {"discern.tree", "liblinear", 2, 0, 0, 16},
     {"discern.pairwise -regularize 1", "linear svm", 0, 50, 2},
     {"discern.proto -count 16", "rbf svm", 0, 50, 2, 0, 5000},
     {"discern.piecewise -count 16", "rbf svm", 0, 50, 2, 0, 5000},
     {"discern.potential -width 0.7 -regularize 0.1", "rbf svm", 0, 0, 0}}};

struct Tally {
  std::vector<double> ratios;
  std::string slow_to_decide;
  std::string slow_to_train;
};

const Measurement& print_row(const Measurement& row) {
  std::printf("  %-46s %6.2f %10.2f %9.0f %9.0f %9.0f %9.0f %9.0f", row.name.c_str(), row.percent,
              1000 * row.training_seconds, row.decision_ns, row.warm.median, row.warm.rare,
              row.cold.median, row.cold.rare);
  return row;
}

std::map<std::string, Measurement> measure_peers(const PeerData& data) {
  const auto printed = [](const Measurement& row) {
    print_row(row);
    std::printf("\n");
    return row;
  };
  std::map<std::string, Measurement> peers;
  Measurement& search = peers["search"] = printed(measure_nanoflann(data));
  search.decision_ns = std::min(search.decision_ns, printed(measure_faiss(data)).decision_ns);
  peers["liblinear"] = printed(measure_liblinear(data));
  if (data.train.size() <= most_for_libsvm) {
    peers["linear svm"] = printed(measure_libsvm(data, Kernel::linear));
    peers["rbf svm"] = printed(measure_libsvm(data));
  }
  return peers;
}

void run_shape(const std::string& name, const Table& train, const Table& all_tests,
               std::array<Tally, contests.size()>& tallies) {
  const Table test = few_of(all_tests, most_queries / all_tests.labels().size(), 1);
  std::printf("\n%s: %zu examples, %zu features, %zu classes\n", name.c_str(), train.size(),
              train.width(), train.labels().size());
  const std::map<std::string, Measurement> peers = measure_peers(PeerData(train, test));
  for (std::size_t c = 0; c < contests.size(); ++c) {
    const Contest& contest = contests[c];
    const auto peer = peers.find(contest.peer);
    if (peer == peers.end() || train.labels().size() < contest.from_classes) continue;
    const Measurement ours = print_row(measure_box(contest.object, train, test));
    const double decides = peer->second.decision_ns / ours.decision_ns;
    const double trains = peer->second.training_seconds / ours.training_seconds;
    std::printf(" %8.2f %7.2f\n", decides, trains);
    tallies[c].ratios.push_back(decides);
    const bool close_to_floor = peer->second.decision_ns < 100 && ours.decision_ns <= 50;
    if (decides < contest.decides && !close_to_floor)
      append_text(tallies[c].slow_to_decide, " ", name);
    if (trains < contest.trains && train.size() >= contest.trains_from_examples)
      append_text(tallies[c].slow_to_train, " ", name);
  }
}

void print_tally(const Contest& contest, const Tally& tally) {
  if (tally.ratios.empty()) return;
  double logarithms = 0;
  for (const double ratio : tally.ratios)
    logarithms += std::log(ratio) / static_cast<double>(tally.ratios.size());
  std::printf("[%s] against %s, %zu shapes\n", contest.object, contest.peer, tally.ratios.size());
  print_at_least("  decides, geometric mean", std::exp(logarithms),
                 std::max(contest.decides, contest.decides_mean), "x");
  if (!tally.slow_to_decide.empty())
    std::printf("  MISSED deciding at %gx on:%s\n", contest.decides, tally.slow_to_decide.c_str());
  if (!tally.slow_to_train.empty())
    std::printf("  MISSED training at %gx on:%s\n", contest.trains, tally.slow_to_train.c_str());
}

}  // namespace

void bench_shapes(const Arguments& names) {
  std::printf(
      "Times per decision are in ns, and ours are net of [list length]. Cold: L1 and L2 emptied "
      "first.\n");
  std::printf("  %-46s %6s %10s %9s %9s %9s %9s %9s %8s %7s\n", "", "right", "train ms", "mean",
              "median", "99.9 %", "cold med", "cold 99.9", "decides", "trains");
  const auto wanted = [&](const std::string& name) {
    return names.empty() || std::ranges::count(names, name) > 0;
  };
  std::array<Tally, contests.size()> tallies;
  for (const DataSet& set : data_sets()) {
    if (wanted(set.name)) run_shape(set.name, set.train(), set.test(), tallies);
  }
  for (const Clouds& shape : synthetic_shapes) {
    const std::string name = text(shape.classes, "x", shape.per_class, "x", shape.features);
    if (wanted(name))
      run_shape(
          name, draw(shape),
          draw({shape.classes, most_queries / shape.classes, shape.features, shape.spacing, 2}),
          tallies);
  }
  std::printf("\n");
  for (std::size_t c = 0; c < contests.size(); ++c) print_tally(contests[c], tallies[c]);
}

}  // namespace discern::testing
