#include "tests/bench/sections.hpp"

#include <cstdio>

#include "tests/support/classifiers.hpp"

namespace discern::testing {
namespace {

void print_target(const std::string& what, double figure, const char* bound, double target,
                  const std::string& unit, bool met) {
  std::printf("%s: %.4g%s (target: %s %.4g, %s)\n", what.c_str(), figure, unit.c_str(), bound,
              target, met ? "met" : "MISSED");
}

}  // namespace

std::vector<std::string> chosen_objects(const Arguments& arguments) {
  std::vector<std::string> objects;
  for (const std::string& argument : arguments) {
    if (argument.starts_with("discern")) objects.push_back(argument);
  }
  if (objects.empty()) objects.assign(classifiers.begin(), classifiers.end());
  return objects;
}

std::vector<DataSet> chosen_sets(const Arguments& arguments) {
  std::vector<DataSet> sets;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with("discern")) sets.push_back(data_set(argument));
  }
  return sets.empty() ? data_sets() : sets;
}

void print_at_least(const std::string& what, double figure, double target,
                    const std::string& unit) {
  print_target(what, figure, "at least", target, unit, figure >= target);
}

void print_at_most(const std::string& what, double figure, double target, const std::string& unit) {
  print_target(what, figure, "at most", target, unit, figure <= target);
}

}  // namespace discern::testing
