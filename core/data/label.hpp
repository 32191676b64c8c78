#pragma once

#include <string>
#include <variant>

#include "core/base/error.hpp"
#include "core/base/real.hpp"

namespace discern {

// The name of a class. The number 7 and the word "7" are different labels.
using Label = std::variant<Real, std::string>;

// The class of recordings that must set nothing off. It is never an answer.
inline constexpr const char* ignore_label = "ignore";
inline bool is_ignore(const Label& label) {
  const std::string* word = std::get_if<std::string>(&label);
  return word != nullptr && *word == ignore_label;
}

// The one class of all examples that have a target. Users never see it.
inline constexpr const char* target_label = "target";

inline std::string to_text(const Label& label) {
  return std::visit([](const auto& value) { return text(value); }, label);
}

}  // namespace discern
