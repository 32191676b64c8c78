#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/data/label.hpp"

namespace discern::testing {

// A number or a symbol.
using Atom = Label;

// A Pd message, exactly. It also carries what text cannot: NaN, or a symbol that looks like 007.
struct Message {
  std::string selector;
  std::vector<Atom> atoms;

  // As [print] shows it: "7", "symbol kick", "added 0 kick 1".
  [[nodiscard]] std::string text() const;
  // These throw if an atom is missing or is a symbol.
  [[nodiscard]] double number(std::size_t index) const;
  [[nodiscard]] std::vector<double> numbers(std::size_t first = 0) const;
};

Message list_message(std::span<const Real> features);
Message add_message(const Label& label, std::span<const Real> features);

}  // namespace discern::testing
