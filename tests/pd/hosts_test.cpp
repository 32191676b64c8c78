// The library in hosts that embed Pd: the programs of tests/hosts.
#include <doctest/doctest.h>

#include "tests/common/scratch_folder.hpp"
#include "tests/pd/child_process.hpp"
#include "tests/pd/sanitizers.hpp"

// The hosts are built only with the address sanitizer, which is what shows most of their faults.
#define HOST_TEST(sentence) TEST_CASE((sentence)*doctest::skip(!DISCERN_SANITIZED))

namespace discern::testing {
namespace {

constexpr const char* instances_host = DISCERN_BUILD_DIR "/hosts/instances";
constexpr const char* reloading_host = DISCERN_BUILD_DIR "/hosts/reload";
constexpr const char* plug_in_file = DISCERN_BUILD_DIR "/hosts/plug-in.so";

void check_host_prints(const std::vector<std::string>& command, const std::string& words) {
  const ChildResult host = run_child(command);
  INFO(host.output);
  CHECK(host.status == 0);
  CHECK(host.output.find(words) != std::string::npos);
}

void check_two_instances(const char* loading) {
  for (const std::string freed_first : {"first", "second"}) {
    CAPTURE(freed_first);
    const ScratchFolder folder;
    check_host_prints({"env", "XDG_CACHE_HOME=" + folder.path(), instances_host, folder.path(),
                       DISCERN_BUILD_DIR, loading, freed_first},
                      "all instances freed");
  }
}

HOST_TEST("two instances that declare the library run on two threads, and go in either order") {
  check_two_instances("declared");
}

HOST_TEST("two instances set up a linked library at once, and go in either order") {
  check_two_instances("linked");
}

HOST_TEST("a plug-in that is unloaded while it trains writes its backups and leaves no thread") {
  const ScratchFolder folder;
  // Pd never frees its classes, and a leak from unloaded code cannot be traced to Pd.
  check_host_prints({"env", "LSAN_OPTIONS=detect_leaks=0", reloading_host, plug_in_file,
                     folder.path(), DISCERN_BUILD_DIR, "50"},
                    "50 unloaded, 0 left threads, 50 backed up");
}

}  // namespace
}  // namespace discern::testing
