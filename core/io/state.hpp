// All that a classifier is, and its two stored forms. docs/format.md describes them.
#pragma once

#include <string>
#include <string_view>

#include "core/data/examples.hpp"
#include "core/data/settings.hpp"
#include "core/model/machine.hpp"

namespace discern {

inline constexpr unsigned format_version = 2;

// Throws an Error that names a version that this release cannot read.
void check_format_version(std::size_t found);

struct State {
  std::string method;
  NamedSettings flags;     // typed into the box
  NamedSettings settings;  // sent by message; these win
  Examples examples;
  MachinePtr machine;   // may be null
  bool behind = false;  // the machine has not learnt the latest edits
};

// JSON, with one example on each line.
std::string format_state_file(const State& state);

// The same tree as CBOR, with the examples packed too: for a patch.
std::string format_state_bytes(const State& state);
State parse_state_bytes(std::string_view bytes);

}  // namespace discern
