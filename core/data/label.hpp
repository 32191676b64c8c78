#pragma once

#include <string>
#include <variant>

#include "core/base/error.hpp"
#include "core/base/real.hpp"

namespace discern {

// The name of a class. The number 7 and the word "7" are different labels.
using Label = std::variant<Real, std::string>;

inline std::string to_text(const Label& label) {
  return std::visit([](const auto& value) { return text(value); }, label);
}

}  // namespace discern
