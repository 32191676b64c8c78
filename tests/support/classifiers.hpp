#pragma once

#include <string>
#include <vector>

#include "core/methods/catalogue.hpp"

namespace discern::testing {

// Every object that speaks the classifiers' protocol. The generic tests and benchmarks cover these.
inline const std::vector<const char*> classifiers = [] {
  static std::array<std::string, all_methods.size()> names{"discern"};
  std::vector<const char*> all{names[0].c_str()};
  for (const Method* method : plain_methods) {
    all.push_back((names.at(all.size()) = text("discern.", method->name)).c_str());
  }
  return all;
}();

}  // namespace discern::testing
