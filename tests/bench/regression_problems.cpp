#include "tests/bench/regression_problems.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "tests/bench/motion_sets.hpp"

namespace discern::testing {
namespace {

// Few enough that libsvm's search of every output takes seconds.
constexpr std::size_t most_regression_rows = 1000;

using Columns = std::vector<std::size_t>;
using Point = std::vector<double>;

// The function is given a point of the unit cube, which it moves into its own domain.
RegressionProblem friedman(const std::string& name, std::size_t inputs, double noise,
                           double (*function)(Point&)) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform;
  std::normal_distribution<double> normal(0, noise);
  const auto draw_rows = [&] {
    Table table;
    while (table.size() < most_regression_rows) {
      Point x(inputs);
      for (double& value : x) value = uniform(random);
      const double target = function(x) + normal(random);
      x.push_back(target);
      table.add(target_label, std::vector<Real>(x.begin(), x.end()));
    }
    table.set_outputs(1);
    return table;
  };
  return {name, draw_rows(), draw_rows()};
}

double friedman_1(Point& x) {
  return 10 * std::sin(std::numbers::pi * x[0] * x[1]) + 20 * std::pow(x[2] - 0.5, 2) + 10 * x[3] +
         5 * x[4];
}

// The other two are the impedance and phase of a circuit, whose resistance is x[0].
double reactance(Point& x) {
  x = {100 * x[0], (40 + 520 * x[1]) * std::numbers::pi, x[2], 1 + 10 * x[3]};
  return x[1] * x[2] - 1 / (x[1] * x[3]);
}

double friedman_2(Point& x) {
  const double imaginary = reactance(x);
  return std::hypot(x[0], imaginary);
}

double friedman_3(Point& x) {
  const double imaginary = reactance(x);
  return std::atan2(imaginary, x[0]);
}

// Evenly spread rows, with these columns.
Table cut_columns(const Table& all, Columns inputs, const Columns& outputs) {
  inputs.insert(inputs.end(), outputs.begin(), outputs.end());
  const std::size_t count = std::min(all.size(), most_regression_rows);
  Table table;
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<Real> row;
    for (const std::size_t column : inputs)
      row.push_back(all.features(i * all.size() / count)[column]);
    table.add(target_label, row);
  }
  table.set_outputs(outputs.size());
  return table;
}

RegressionProblem from_data_set(const std::string& name, const Columns& inputs,
                                const Columns& outputs) {
  const DataSet set = data_set(name);
  return {name, cut_columns(set.train(), inputs, outputs),
          cut_columns(set.test(), inputs, outputs)};
}

// The frames of even takes train, and those of odd ones test.
RegressionProblem from_movements(const std::string& name, const Columns& inputs,
                                 const Columns& outputs) {
  const MotionSet set(name);
  std::array<Table, 2> halves;
  for (const auto& [number, take] : set.takes) {
    for (std::size_t i = 0; i < take.frames.rows(); ++i)
      halves[number % 2].add(target_label, take.frames.row(i));
  }
  return {name, cut_columns(halves[0], inputs, outputs), cut_columns(halves[1], inputs, outputs)};
}

}  // namespace

std::vector<RegressionProblem> regression_problems() {
  return {friedman("friedman-1", 10, 1, friedman_1), friedman("friedman-2", 4, 125, friedman_2),
          friedman("friedman-3", 4, 0.1, friedman_3),
          // F1 from the pitch and the other formants.
          from_data_set("pb", {0, 2, 3}, {1}),
          // F3 from the duration, the pitch and the lower formants.
          from_data_set("hillenbrand", {0, 1, 2, 3}, {4}),
          // The tip of the index finger from those of the other fingers.
          from_data_set("hands", {8, 9, 24, 25, 32, 33, 40, 41}, {16, 17}),
          // One hand from the four joints of the other arm.
          from_movements("kinect", {24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35}, {21, 22, 23}),
          // One controller's position from the other's position and orientation.
          from_movements("vive", {0, 1, 2, 3, 4, 5, 6}, {7, 8, 9}),
          // The upper arm's acceleration from the sensor on the forearm.
          from_movements("arm", {5, 6, 7, 8, 9}, {10, 11, 12})};
}

}  // namespace discern::testing
