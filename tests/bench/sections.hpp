#pragma once

#include <string>
#include <vector>

#include "tests/bench/measurement.hpp"

namespace discern::testing {

inline constexpr double hold_limit_ms = 0.25;

using Arguments = std::vector<std::string>;

// Each section is a file of its own, and a row of the table in main.cpp.
void bench_hold(const Arguments& objects);
void bench_accuracy(const Arguments& objects_and_sets);
void bench_tuned_svm(const Arguments& names);
void bench_messy(const Arguments& objects_and_sets);
void bench_reject(const Arguments& none);
void bench_tree(const Arguments& none);
void bench_headline(const Arguments& none);
void bench_planes(const Arguments& none);
void bench_shapes(const Arguments& names);
void bench_costs(const Arguments& none);
void bench_queue(const Arguments& none);
void bench_large(const Arguments& objects);
void bench_chart(const Arguments& none);
void bench_storage(const Arguments& none);
void bench_live(const Arguments& none);
void bench_front_ends(const Arguments& none);
void bench_motion(const Arguments& parts);
void bench_sound(const Arguments& parts);
void bench_regress(const Arguments& none);
void bench_nearest(const Arguments& none);
void bench_cluster(const Arguments& sets);

// The arguments that name classifiers, or every classifier if none does. An argument may carry
// flags, as in "discern.knn -k 1".
std::vector<std::string> chosen_objects(const Arguments& arguments);
// The same for the arguments that name data sets.
std::vector<DataSet> chosen_sets(const Arguments& arguments);

// Prints a row for each set. Returns the means, but the median of the calibration errors.
BoxMeasurement print_accuracy_table(const std::string& object, const std::vector<DataSet>& sets);
double mean_reference(const std::vector<DataSet>& sets, const std::string& column);

// Each prints one line: the figure measured, the target, and "met" or "missed".
void print_at_least(const std::string& what, double figure, double target, const std::string& unit);
void print_at_most(const std::string& what, double figure, double target, const std::string& unit);

}  // namespace discern::testing
