// Accuracy, calibration and cost of each object on each data set, through Pd.
#include <algorithm>
#include <cstdio>

#include "tests/bench/measurement.hpp"
#include "tests/bench/sections.hpp"

namespace discern::testing {
namespace {

void print_accuracy(const std::string& set, const BoxMeasurement& row) {
  std::printf("  %-12s %8.2f %12.3f %12.1f %12.0f %8.0f %9.1f\n", set.c_str(), row.percent,
              row.calibration_error, 1000 * row.training_seconds, row.decision_ns, row.planes,
              row.cost);
}

BoxMeasurement mean_of(const std::vector<BoxMeasurement>& rows) {
  const auto count = static_cast<double>(rows.size());
  BoxMeasurement mean;
  for (const BoxMeasurement& row : rows) {
    mean.percent += row.percent / count;
    mean.calibration_error += row.calibration_error / count;
    mean.training_seconds += row.training_seconds / count;
    mean.decision_ns += row.decision_ns / count;
    mean.planes += row.planes / count;
    mean.cost += row.cost / count;
  }
  return mean;
}

double median_calibration_error(std::vector<BoxMeasurement> rows) {
  std::ranges::sort(rows, {}, &BoxMeasurement::calibration_error);
  return (rows[(rows.size() - 1) / 2].calibration_error + rows[rows.size() / 2].calibration_error) /
         2;
}

}  // namespace

double mean_reference(const std::vector<DataSet>& sets, const std::string& column) {
  double sum = 0;
  for (const DataSet& set : sets) sum += set.reference.at(column);
  return sum / static_cast<double>(sets.size());
}

BoxMeasurement print_accuracy_table(const std::string& object, const std::vector<DataSet>& sets) {
  std::printf("\n[%s -balance 0]\n  %-12s %8s %12s %12s %12s %8s %9s\n", object.c_str(), "set",
              "right %", "calibration", "training ms", "decision ns", "planes", "cost");
  std::vector<BoxMeasurement> rows;
  for (const DataSet& set : sets)
    print_accuracy(set.name, rows.emplace_back(measure_box(object, set)));
  BoxMeasurement mean = mean_of(rows);
  print_accuracy("mean", mean);
  mean.calibration_error = median_calibration_error(rows);
  return mean;
}

void bench_accuracy(const Arguments& objects_and_sets) {
  const std::vector<DataSet> sets = chosen_sets(objects_and_sets);
  std::printf("scikit-learn's means on these sets:");
  for (const char* column : {"centroid", "1nn", "lda", "linear_ovr", "linear_ovo", "rbf"}) {
    std::printf("  %s %.2f", column, mean_reference(sets, column));
  }
  std::printf("\n");

  for (const std::string& object : chosen_objects(objects_and_sets)) {
    const BoxMeasurement mean = print_accuracy_table(object, sets);
    if (sets.size() < data_sets().size()) continue;
    print_at_most("median calibration error", mean.calibration_error,
                  object == "discern" ? 0.05 : 0.08, "");
    if (object == "discern") print_at_least("mean", mean.percent, 89, " %");
    // Half a point below scikit-learn's extra trees.
    if (object == "discern.forest") print_at_least("mean", mean.percent, 87.2, " %");
    if (object == "discern.linear")
      print_at_least("mean", mean.percent, mean_reference(sets, "linear_ovr") + 2, " %");
  }
}

}  // namespace discern::testing
