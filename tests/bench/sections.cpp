#include "tests/bench/sections.hpp"

#include <cstdio>

#include "tests/support/classifiers.hpp"

namespace discern::testing {

std::vector<std::string> chosen_objects(const Arguments& arguments) {
  std::vector<std::string> objects;
  for (const std::string& argument : arguments) {
    if (argument.starts_with("discern")) objects.push_back(argument);
  }
  if (objects.empty()) objects.assign(classifiers.begin(), classifiers.end());
  return objects;
}

void print_target(const std::string& target, double figure, const std::string& unit, bool met) {
  std::printf("target: %s: %.3g%s, %s\n", target.c_str(), figure, unit.c_str(),
              met ? "met" : "missed");
}

}  // namespace discern::testing
