// How well `cluster` finds the true classes, beside a plain k-means on z-scores with ten starts.
#include <cstdio>
#include <map>
#include <numeric>
#include <random>

#include "tests/bench/parts.hpp"
#include "tests/bench/peers.hpp"

namespace discern::testing {
namespace {

using Partition = std::vector<double>;  // the group of each row

// Hubert and Arabie's: 1 for the same groups, and 0 by chance.
double adjusted_rand_index(const Partition& a, const Partition& b) {
  std::map<std::pair<double, double>, double> both;
  std::map<double, double> of_a;
  std::map<double, double> of_b;
  for (std::size_t row = 0; row < a.size(); ++row) {
    ++both[{a[row], b.at(row)}];
    ++of_a[a[row]];
    ++of_b[b[row]];
  }
  const auto pairs = [](const auto& counts) {
    double sum = 0;
    for (const auto& each : counts) sum += each.second * (each.second - 1) / 2;
    return sum;
  };
  const auto size = static_cast<double>(a.size());
  const double chance = pairs(of_a) * pairs(of_b) / (size * (size - 1) / 2);
  return (pairs(both) - chance) / ((pairs(of_a) + pairs(of_b)) / 2 - chance);
}

// One start: k-means++, then Lloyd's rounds until nothing moves.
class PlainKmeans {
 public:
  PlainKmeans(const PeerRows& rows, std::size_t count, std::mt19937& random)
      : rows_(rows), members_(rows.size()), squares_(rows.size(), 1) {
    while (centres_.size() < count) {
      const float* row = rows.row(
          std::discrete_distribution<std::size_t>(squares_.begin(), squares_.end())(random));
      centres_.emplace_back(row, row + rows.width);
      assign();
    }
    for (int round = 0; round < 300; ++round) {
      move_centres();
      if (!assign()) break;
    }
  }

  [[nodiscard]] const Partition& members() const { return members_; }
  [[nodiscard]] double inertia() const { return std::reduce(squares_.begin(), squares_.end()); }

 private:
  // Returns whether a row has moved.
  bool assign() {
    const Partition before = members_;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      squares_[row] = HUGE_VAL;
      for (std::size_t c = 0; c < centres_.size(); ++c) {
        const double square = std::transform_reduce(
            centres_[c].begin(), centres_[c].end(), rows_.row(row), 0.0, std::plus(),
            [](double a, double b) { return (a - b) * (a - b); });
        if (square < squares_[row]) members_[row] = static_cast<double>(c);
        squares_[row] = std::min(squares_[row], square);
      }
    }
    return members_ != before;
  }

  void move_centres() {
    std::vector<double> sizes(centres_.size());
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const auto c = static_cast<std::size_t>(members_[row]);
      ++sizes[c];
      for (std::size_t f = 0; f < rows_.width; ++f)
        centres_[c][f] += (rows_.row(row)[f] - centres_[c][f]) / sizes[c];
    }
  }

  const PeerRows& rows_;
  std::vector<std::vector<double>> centres_;
  Partition members_;
  std::vector<double> squares_;
};

Partition best_of_ten_starts(const PeerRows& rows, std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<PlainKmeans> starts;
  while (starts.size() < 10) starts.emplace_back(rows, count, random);
  return std::ranges::min_element(starts, {}, &PlainKmeans::inertia)->members();
}

Partition clusters_in(Box& box) {
  Partition labels;
  for (const Message& example : box.send("examples").reports("example"))
    labels.push_back(example.number(1));
  return labels;
}

}  // namespace

void bench_cluster(const Arguments& sets) {
  constexpr unsigned seeds = 3;
  std::printf("The adjusted Rand index on each test half, as the mean of %u seeds.\n", seeds);
  std::printf("%-12s %8s %8s %8s\n", "set", "k-means", "cluster", "ms");
  std::array<double, 2> means{};
  const std::vector<DataSet> chosen = chosen_sets(sets);
  for (const DataSet& set : chosen) {
    const Table table = set.test();
    const PeerRows rows = PeerData(table, table).train;
    const std::size_t count = table.labels().size();
    Table unlabelled;
    for (std::size_t row = 0; row < table.size(); ++row) unlabelled.add("all", table.features(row));
    Box box("discern.mindist -autotrain 0 -backup 0");
    faultless(box.add(unlabelled));
    std::array<double, 2> indices{};
    double seconds = 0;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
      seconds += time_once([&] {
                   faultless(box.send(text("seed ", seed, ", cluster ", count, ", wait")));
                 }).wall;
      indices[0] +=
          adjusted_rand_index(best_of_ten_starts(rows, count, seed), rows.classes) / seeds;
      indices[1] += adjusted_rand_index(clusters_in(box), rows.classes) / seeds;
      faultless(box.send("undo"));
    }
    std::printf("%-12s %8.3f %8.3f %8.0f\n", set.name.c_str(), indices[0], indices[1],
                1000 * seconds / seeds);
    for (std::size_t i = 0; i < 2; ++i)
      means.at(i) += indices.at(i) / static_cast<double>(chosen.size());
  }
  print_at_least("the mean adjusted Rand index, against that of k-means", means[1], means[0], "");
}

}  // namespace discern::testing
