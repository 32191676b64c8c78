#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

#include "tests/common/scratch_folder.hpp"

namespace discern::testing {

inline constexpr const char* system_pd = "/usr/bin/puredata";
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

// A program that runs beside the test until this object ends. It reads lines from its descriptor 3,
// and writes lines to its descriptor 4.
class BackgroundChild {
 public:
  explicit BackgroundChild(std::vector<std::string> command);
  ~BackgroundChild();
  BackgroundChild(const BackgroundChild&) = delete;
  BackgroundChild& operator=(const BackgroundChild&) = delete;

  void write_line(const std::string& line);
  // Throws, with the program's output, if it has ended or stays silent for two minutes.
  std::string read_line();

 private:
  ScratchFolder folder_;
  std::array<int, 2> to_child_{};  // the read end stays open too, so that no write raises SIGPIPE
  int from_child_ = -1;
  pid_t child_ = 0;
};

}  // namespace discern::testing
