#pragma once

#include <string>
#include <vector>

namespace discern::testing {

// The Pd of libpd's version.
inline constexpr const char* pd_program = DISCERN_PD_PREFIX "/bin/puredata";
// The newest Pd that Debian has as source, with its window. Sanitizer runs do not build it.
inline constexpr const char* newest_pd_program = DISCERN_NEWEST_PD;

struct ChildResult {
  int status = 0;      // as from waitpid: 0 only for a normal exit with code 0
  std::string output;  // standard output and standard error together
};

// Runs a program to its end, with no shell. One that hangs is ended after three minutes.
ChildResult run_child(std::vector<std::string> command);

}  // namespace discern::testing
