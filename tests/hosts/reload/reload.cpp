// Loads, runs and unloads a plug-in many times, and prints what each time left behind.
// Usage: reload PLUG-IN FOLDER LIBRARY-PARENT TIMES
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace {

namespace fs = std::filesystem;

// Linux may still list a thread just after it was joined, with PF_EXITING among its flags.
int running_threads() {
  constexpr unsigned long exiting = 4;
  int count = 0;
  for (const fs::directory_entry& task : fs::directory_iterator("/proc/self/task")) {
    std::string status;
    if (!std::getline(std::ifstream(task.path() / "stat"), status)) continue;
    std::istringstream fields(status.substr(status.rfind(')') + 1));
    std::string flags;
    for (int field = 3; field <= 9; ++field) fields >> flags;
    if ((std::stoul(flags) & exiting) == 0) ++count;
  }
  return count;
}

bool holds_a_file(const fs::path& folder) {
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, missing)) {
    if (entry.is_regular_file()) return true;
  }
  return false;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 5) return 2;
  const char* plug_in_file = arguments[1];
  const fs::path cache = fs::path(arguments[2]) / "cache";
  setenv("XDG_CACHE_HOME", cache.c_str(), 1);
  const int threads_before = running_threads();
  int unloaded = 0;
  int with_threads_left = 0;
  int backed_up = 0;
  for (int round = 0; round < std::stoi(arguments[4]); ++round) {
    void* plug_in = dlopen(plug_in_file, RTLD_NOW | RTLD_LOCAL);
    if (plug_in == nullptr) {
      std::puts(dlerror());
      return 1;
    }
    const auto run =
        reinterpret_cast<void (*)(const char*, const char*, bool)>(dlsym(plug_in, "run_plug_in"));
    run(arguments[2], arguments[3], round % 2 == 0);
    dlclose(plug_in);

    if (dlopen(plug_in_file, RTLD_NOW | RTLD_NOLOAD) == nullptr) ++unloaded;
    if (running_threads() != threads_before) ++with_threads_left;
    if (holds_a_file(cache)) ++backed_up;
    std::error_code ignored;
    fs::remove_all(cache, ignored);
  }
  std::printf("%d unloaded, %d left threads, %d backed up\n", unloaded, with_threads_left,
              backed_up);
}
