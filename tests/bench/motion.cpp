#include "tests/bench/motion.hpp"

#include <algorithm>
#include <cstdio>

namespace discern::testing {

void bench_motion(const Arguments& parts) {
  using Part = std::pair<std::string, void (*)()>;
  const std::vector<Part> all{
      {"naming", bench_motion_naming},       {"spotting", bench_motion_spotting},
      {"alone", bench_motion_alone},         {"ignoring", bench_motion_ignoring},
      {"timing", bench_motion_timing},       {"rotations", bench_motion_rotations},
      {"following", bench_motion_following}, {"speed", bench_motion_speed},
      {"training", bench_motion_training}};
  std::string names;
  for (const Part& part : all) append_text(names, " ", part.first);
  for (const std::string& name : parts) {
    if (std::ranges::count(all, name, &Part::first) == 0) {
      fail("no part is called '", name, "'; the parts are:", names);
    }
  }
  for (const auto& [name, run] : all) {
    if (!parts.empty() && std::ranges::count(parts, name) == 0) continue;
    std::printf("\n-- %s\n", name.c_str());
    run();
  }
}

}  // namespace discern::testing
