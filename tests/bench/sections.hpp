#pragma once

#include <string>
#include <vector>

namespace discern::testing {

using Arguments = std::vector<std::string>;

// Each section is a file of its own, and a row of the table in main.cpp.
void bench_speed(const Arguments& none);
void bench_hold(const Arguments& objects);
void bench_accuracy(const Arguments& objects_and_sets);

// The arguments that name classifiers, or every classifier if none does. An argument may carry
// flags, as in "discern.knn -k 1".
std::vector<std::string> chosen_objects(const Arguments& arguments);

// Prints one line: what is wanted, the figure measured, and "met" or "missed".
void print_target(const std::string& target, double figure, const std::string& unit, bool met);

}  // namespace discern::testing
