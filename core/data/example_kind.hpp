#pragma once

#include <optional>

#include "core/data/recording.hpp"

namespace discern {

// What the examples of a lesson are, which decides the objects that can learn them.
struct ExampleKind {
  std::optional<Recording::Kind> recording_kind;  // nothing for lists
  bool has_targets = false;                       // in place of labels

  bool operator==(const ExampleKind&) const = default;

  // To follow "these examples are".
  [[nodiscard]] const char* description() const {
    if (has_targets) return "inputs with their outputs, which are for [discern.regress]";
    if (!recording_kind) return "lists with labels, which are for [discern]";
    return recording_kind == Recording::Kind::movement ? "movements, which are for [discern.motion]"
                                                       : "sounds, which are for [discern.sound~]";
  }
};

}  // namespace discern
