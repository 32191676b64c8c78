#include "tests/bench/peers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace discern::testing {
namespace {

struct ZScore {
  double mean = 0;
  double deviation = 1;
};

ZScore z_score_of(const Table& table, std::size_t feature) {
  const auto count = static_cast<double>(table.size());
  double sum = 0;
  for (std::size_t row = 0; row < table.size(); ++row) sum += table.features(row)[feature];
  const double mean = sum / count;
  double squares = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    squares += std::pow(table.features(row)[feature] - mean, 2);
  }
  return {mean, squares > 0 ? std::sqrt(squares / count) : 1};
}

PeerRows peer_rows(const Table& table, const std::vector<ZScore>& scales,
                   const std::vector<Label>& labels) {
  PeerRows rows;
  rows.width = table.width();
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t feature = 0; feature < rows.width; ++feature) {
      const auto [mean, deviation] = scales.at(feature);
      rows.numbers.push_back(static_cast<float>((table.features(row)[feature] - mean) / deviation));
    }
    const auto known = std::ranges::find(labels, table.label(row));
    rows.classes.push_back(known == labels.end() ? -1
                                                 : static_cast<double>(known - labels.begin()));
  }
  return rows;
}

}  // namespace

double r2_of(double errors, const std::vector<double>& targets) {
  const double mean =
      std::reduce(targets.begin(), targets.end()) / static_cast<double>(targets.size());
  double deviations = 0;
  for (const double target : targets) deviations += std::pow(target - mean, 2);
  return 1 - errors / deviations;
}

PeerData::PeerData(const Table& examples, const Table& tests) {
  std::vector<ZScore> scales(examples.width());
  for (std::size_t feature = 0; feature < scales.size(); ++feature) {
    scales[feature] = z_score_of(examples, feature);
  }
  train = peer_rows(examples, scales, examples.labels());
  test = peer_rows(tests, scales, examples.labels());
}

}  // namespace discern::testing
