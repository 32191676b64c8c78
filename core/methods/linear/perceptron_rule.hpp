#pragma once

#include <optional>

#include "core/numeric/algebra.hpp"

namespace discern {

// The class whose function is the largest, if that is not the true class's alone. `value` gives a
// function's value at the example. A single function stands for two classes, and is positive for
// the first.
template <class Value>
std::optional<Index> rival_class(Index functions, Index truth, Value value) {
  if (functions == 1) {
    return (truth == 0 ? value(0) : -value(0)) > 0 ? std::nullopt : std::optional(1 - truth);
  }
  std::optional<Index> rival;
  auto largest = value(truth);
  for (Index c = 0; c < functions; ++c) {
    if (const auto other = value(c); c != truth && other >= largest) {
      largest = other;
      rival = c;
    }
  }
  return rival;
}

// The fixed-increment rule: a wrong example joins its class's plane, and leaves the rival's.
template <class Planes, class Example>
void correct_planes(Planes& planes, Index truth, Index rival, const Example& example) {
  if (truth < planes.rows()) planes.row(truth) += example;
  if (rival < planes.rows()) planes.row(rival) -= example;
}

}  // namespace discern
