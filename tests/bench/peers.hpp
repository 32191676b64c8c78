#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "tests/bench/measurement.hpp"
#include "tests/bench/timing.hpp"

// The libraries that a user might pick instead. They are timed outside Pd, on rows that are already
// z-scored and in their own form, so every doubt falls in their favour.
namespace discern::testing {

struct PeerRows {
  std::size_t width = 0;
  std::vector<float> numbers;
  std::vector<double> classes;  // numbered as in the training half; -1 for one that is not there

  [[nodiscard]] std::size_t size() const { return classes.size(); }
  [[nodiscard]] const float* row(std::size_t index) const { return &numbers[index * width]; }
};

// Both halves of a set, z-scored by the mean and deviation of the training half.
struct PeerData {
  PeerData(const Table& examples, const Table& tests);
  explicit PeerData(const DataSet& set) : PeerData(set.train(), set.test()) {}

  PeerRows train;
  PeerRows test;
};

// The exact nearest neighbour, at the fastest of several leaf sizes and distance loops. A width of
// 16 is compiled in, which no Pd object could do.
Measurement measure_nanoflann(const PeerData& data);
// -s 2: one squared-hinge plane per class, with a bias.
Measurement measure_liblinear(const PeerData& data);
Measurement measure_faiss(const PeerData& data);

// The time to find the nearest training rows of a test row, and the distance of the last of them,
// summed over the test rows.
struct RankingTime {
  double ns = HUGE_VAL;
  double distances = 0;
};
// Each gives one for each count of neighbours. Widths of 6, 13 and 27 are compiled into nanoflann.
std::vector<RankingTime> rank_with_nanoflann(const PeerData& data,
                                             const std::vector<std::size_t>& counts);
std::vector<RankingTime> rank_with_faiss(const PeerData& data,
                                         const std::vector<std::size_t>& counts);

// `last_distance` maps a test row's index to the distance of the last neighbour.
template <class Search>
RankingTime time_ranking(std::size_t rows, const Search& last_distance) {
  RankingTime result;
  result.ns = best_ns_per_item(rows, [&] {
    result.distances = 0;
    for (std::size_t row = 0; row < rows; ++row) result.distances += last_distance(row);
  });
  return result;
}

enum class Kernel { linear, rbf };
// Linear with C = 1, or RBF with C = 10 and gamma = 1 / features.
Measurement measure_libsvm(const PeerData& data, Kernel kernel = Kernel::rbf);

struct TunedSvm {
  double cost = 0;
  double gamma_times_width = 0;
  double percent = 0;
  double seconds = 0;  // of processor time, for the search and the final training
};
// RBF, with the best of twelve pairs of C and gamma by three folds of at most 3,000 training rows.
TunedSvm tune_libsvm(const PeerData& data);

// From the sum of the squared errors.
double r2_of(double errors, const std::vector<double>& targets);

// What a way of learning continuous outputs did on a problem.
struct RegressionResult {
  double r2 = 0;           // the mean over the outputs
  double seconds = 0;      // of processor time, for all of training
  double decision_ns = 0;  // for all outputs of one input
};
// An RBF epsilon-SVR for each of the last `outputs` columns, with its own best of fifteen pairs of
// C and gamma by the same folds. Like ours, its outputs are clipped to the range that was taught.
RegressionResult tune_libsvm_regression(const PeerData& data, std::size_t outputs);

// Fills in accuracy and time per decision; `classify` maps a test row's index to a class.
template <class Classify>
void measure_decisions(Measurement& result, const PeerRows& test, const Classify& classify) {
  int right = 0;
  for (std::size_t row = 0; row < test.size(); ++row)
    right += classify(row) == test.classes[row] ? 1 : 0;
  volatile double answer = 0;
  time_decisions(
      test.size(), [&](std::size_t row) { answer = classify(row); }, result);
  result.percent = 100.0 * right / static_cast<double>(test.size());
}

}  // namespace discern::testing
