// Every classifier beside its peer, on every data set and on synthetic shapes.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <optional>

#include "tests/bench/in_core.hpp"
#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/common/synthetic.hpp"

namespace discern::testing {
namespace {

// libsvm takes minutes on more than this.
constexpr std::size_t most_for_libsvm = 50'000;
constexpr std::size_t most_queries = 1000;

constexpr std::array<Clouds, 7> synthetic_shapes{{{2, 5, 2, 3},
                                                  {5, 20, 8, 3},
                                                  {4, 50, 1000, 6},
                                                  {20, 100, 100, 5},
                                                  {200, 25, 32, 5},
                                                  {10, 200, 300, 6},
                                                  {10, 50'000, 4, 3}}};

// Where a peer decides faster than this, being within `near_floor_ns` of [list length] will do.
constexpr double quick_peer_ns = 100;
constexpr double near_floor_ns = 50;

struct Contest {
  const char* object;
  const char* peer;
  double decides;       // the least ratio on any shape; 0 for none
  double decides_mean;  // the least geometric mean
  double trains;
  std::size_t from_classes = 0;
  std::size_t trains_from_examples = 0;
};

constexpr std::array<Contest, 10> contests{
    {{"discern.knn -k 1 -scale standard", "search", 2, 0, 0.5},
     {"discern.mindist", "liblinear", 2, 4, 2},
     {"discern.linear -regularize 1", "liblinear", 2, 4, 2},
     {"discern.signs -regularize 1", "liblinear", 2, 4, 2},
     {"discern.tree", "liblinear", 2, 0, 0, 16},
     {"discern.pairwise -regularize 1", "linear svm", 0, 50, 2},
     {"discern.proto -count 16", "rbf svm", 0, 50, 2, 0, 5000},
     {"discern.piecewise -count 16", "rbf svm", 0, 50, 2, 0, 5000},
     {"discern.potential -width 0.7 -regularize 0.1", "rbf svm", 0, 0, 0},
     {"discern", "rbf svm", 0, 0, 0}}};

// How many times faster than the peer we were.
struct Result {
  double decides;
  double trains;
  bool quick_peer;
  bool decides_too_slowly;
  bool trains_too_slowly;
};

struct ShapeResults {
  std::string name;
  std::array<std::optional<Result>, contests.size()> results = {};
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

ShapeResults run_shape(const std::string& name, const Table& train, const Table& all_tests) {
  const Table test = few_of(all_tests, most_queries / all_tests.labels().size(), 1);
  std::printf("\n%s: %zu examples, %zu features, %zu classes\n", name.c_str(), train.size(),
              train.width(), train.labels().size());
  const PeerData data(train, test);
  const std::map<std::string, Measurement> peers = measure_peers(data);
  ShapeResults shape{name};
  for (std::size_t c = 0; c < contests.size(); ++c) {
    const Contest& contest = contests[c];
    const auto found = peers.find(contest.peer);
    if (found == peers.end() || train.labels().size() < contest.from_classes) continue;
    const auto& [peer_name, peer] = *found;
    const Measurement ours = print_row(measure_box(contest.object, train, test));
    const Measurement core = measure_in_core(contest.object, train, test);
    std::printf(" %10.2f %9.0f\n", 1000 * core.training_seconds, core.decision_ns);
    const double decides = peer.decision_ns / ours.decision_ns;
    const double trains = peer.training_seconds / (peer_name == "search" ? index_seconds(data.train)
                                                                         : ours.training_seconds);
    const bool quick = peer.decision_ns < quick_peer_ns;
    shape.results[c] = {decides, trains, quick,
                        contest.decides > 0 &&
                            (quick ? ours.decision_ns > near_floor_ns : decides < contest.decides),
                        trains < contest.trains && train.size() >= contest.trains_from_examples};
  }
  return shape;
}

void print_ratios(const Result& result) {
  const auto digits = [](double ratio) { return ratio < 0.095 ? 2 : (ratio < 9.95 ? 1 : 0); };
  std::printf(" %.*f%s / %.*f%s", digits(result.decides), result.decides,
              result.decides_too_slowly ? "!" : "", digits(result.trains), result.trains,
              result.trains_too_slowly ? "!" : "");
}

void print_geometric_means(const char* title, const std::vector<ShapeResults>& shapes,
                           bool with_quick_peers) {
  std::printf("\n| **%s** |", title);
  for (std::size_t c = 0; c < contests.size(); ++c) {
    double decides = 0;
    double trains = 0;
    double count = 0;
    for (const ShapeResults& shape : shapes) {
      const std::optional<Result>& result = shape.results[c];
      if (!result || (result->quick_peer && !with_quick_peers)) continue;
      decides += std::log(result->decides);
      trains += std::log(result->trains);
      ++count;
    }
    if (count > 0) {
      decides = std::exp(decides / count);
      print_ratios(
          {decides, std::exp(trains / count), false, decides < contests[c].decides_mean, false});
    }
    std::printf(" |");
  }
}

// In Markdown, for the docs.
void print_table(const std::vector<ShapeResults>& shapes) {
  std::printf(
      "\nTimes faster than the peer at deciding / at training. A ! misses its target.\n\n| shape "
      "|");
  std::string rule = "\n| --- |";
  for (const Contest& contest : contests) {
    const std::string object = contest.object;
    std::printf(" `%s` |",
                object == "discern" ? "[discern]" : object.substr(7, object.find(' ') - 7).c_str());
    rule += " ---: |";
  }
  std::printf("%s", rule.c_str());
  for (const ShapeResults& shape : shapes) {
    std::printf("\n| %s |", shape.name.c_str());
    for (const std::optional<Result>& result : shape.results) {
      if (result) print_ratios(*result);
      std::printf(" |");
    }
  }
  print_geometric_means("geometric mean", shapes, true);
  print_geometric_means("where the peer takes 100 ns", shapes, false);
  std::printf("\n");
}

}  // namespace

void bench_shapes(const Arguments& names) {
  std::printf(
      "Times per decision are in ns, and ours are net of [list length]. Cold: L1 and L2 emptied "
      "first.\n");
  std::printf("  %-46s %6s %10s %9s %9s %9s %9s %9s %10s %9s\n", "", "right", "train ms", "mean",
              "median", "99.9 %", "cold med", "cold 99.9", "core ms", "core ns");
  const auto wanted = [&](const std::string& name) {
    return names.empty() || std::ranges::count(names, name) > 0;
  };
  std::vector<ShapeResults> shapes;
  for (const DataSet& set : data_sets()) {
    if (wanted(set.name)) shapes.push_back(run_shape(set.name, set.train(), set.test()));
  }
  for (const Clouds& shape : synthetic_shapes) {
    const std::string name = text(shape.classes, "x", shape.per_class, "x", shape.features);
    if (wanted(name))
      shapes.push_back(run_shape(
          name, draw(shape),
          draw({shape.classes, most_queries / shape.classes, shape.features, shape.spacing, 2})));
  }
  print_table(shapes);
}

}  // namespace discern::testing
