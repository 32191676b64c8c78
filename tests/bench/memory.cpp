#include "tests/bench/memory.hpp"

#include <malloc.h>

#include <fstream>
#include <string>

#include "core/base/error.hpp"
#include "tests/support/pd_host.hpp"

namespace discern::testing {
namespace {

double status_megabytes(const std::string& key) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == key && status >> kibibytes) return kibibytes * 1024 / 1e6;
  }
  fail("/proc/self/status has no ", key);
}

}  // namespace

double peak_megabytes(const std::function<void()>& work) {
  sleep_ms(100);  // for the workers to free what earlier boxes held
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";  // restarts the high-water mark
  const double before = status_megabytes("VmRSS:");
  work();
  return status_megabytes("VmHWM:") - before;
}

}  // namespace discern::testing
