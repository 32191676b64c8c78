// Runs two instances of Pd on two threads, frees one, and goes on in the other and in a new one.
// Usage: instances FOLDER LIBRARY-PARENT declared|linked first|second
// The last word says which to free first.
#include <array>
#include <cstdio>
#include <latch>
#include <optional>
#include <thread>

#include "tests/hosts/instance.hpp"

namespace discern::hosts {
namespace {

void run_two(const std::string& folder, const std::string& library_parent, bool linked,
             std::size_t freed_first) {
  const auto make = [&](const char* name, std::optional<Instance>& instance) {
    instance.emplace(folder + "/" + name, library_parent,
                     linked ? Loading::linked : Loading::declared);
  };
  std::array<std::optional<Instance>, 2> instances;
  make("first", instances[0]);
  make("second", instances[1]);

  // A host that links the library sets it up in both at once. Patches load it in a known order, so
  // that each of the two orders of freeing is tried on the instance that made the classes.
  std::latch ready(2);
  if (!linked) {
    for (std::optional<Instance>& instance : instances) instance->open_patch();
  }
  const auto play = [&](Instance& instance) {
    instance.make_current();
    ready.arrive_and_wait();
    if (linked) {
      discern_setup();
      instance.open_patch();
    }
    instance.teach();
    instance.save_and_reopen();
    instance.start_long_training();
  };
  std::thread other([&] { play(*instances[1]); });
  play(*instances[0]);
  other.join();

  instances.at(freed_first).reset();
  Instance& survivor = *instances.at(1 - freed_first);
  survivor.make_box("discern.knn");
  survivor.make_box("discern.plot");
  survivor.check_class_names();

  // Set-up runs again, while a box is listening on `#A`.
  if (linked) discern_setup();
  if (!linked) survivor.make_box("discern/discern");
  survivor.close_patch();
  survivor.make_current();
  require(gensym("#A")->s_thing == nullptr, "#A is free once the patch is closed");

  std::optional<Instance> third;
  make("third", third);
  instances.at(1 - freed_first).reset();
  third->open_patch();
  third->teach();
  third->check_class_names();
}

}  // namespace
}  // namespace discern::hosts

int main(int count, char** arguments) {
  discern::hosts::require(count == 5, "four arguments");
  const std::vector<std::string> words(arguments, arguments + count);
  libpd_init();
  discern::hosts::run_two(words[1], words[2], words[3] == "linked", words[4] == "first" ? 0 : 1);
  std::puts("all instances freed");
}
