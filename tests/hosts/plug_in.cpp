// A plug-in that holds libpd and the library.
#include <atomic>
#include <chrono>
#include <optional>
#include <thread>

#include "core/live/scheduling/job.hpp"
#include "tests/hosts/instance.hpp"

namespace {

// Made before the library's own statics, so it is destroyed after the workers have closed.
std::optional<discern::hosts::Instance> plug_in_instance;

// Only the unloading ends it, so there is always a job running then.
void start_endless_job() {
  static std::atomic<bool> started = false;
  discern::Job<int>(1e12, [](const discern::Stop& stop) -> int {
    started = true;
    started.notify_all();
    for (;;) {
      stop.check();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }).detach();
  started.wait(false);
}

}  // namespace

// Starts a training. With `free_now` it then frees its Pd, as most plug-ins do before they are
// unloaded; without, the training is still wanted when the unloading begins.
extern "C" __attribute__((visibility("default"))) void run_plug_in(const char* folder,
                                                                   const char* library_parent,
                                                                   bool free_now) {
  libpd_init();
  discern_setup();
  start_endless_job();
  plug_in_instance.emplace(folder, library_parent, discern::hosts::Loading::linked);
  plug_in_instance->open_patch();
  plug_in_instance->start_long_training();
  if (free_now) plug_in_instance.reset();
}
