#include "tests/bench/motion.hpp"

namespace discern::testing {

void bench_motion(const Arguments& parts) {
  const std::vector<Part> all{
      {"naming", bench_motion_naming},       {"spotting", bench_motion_spotting},
      {"ignoring", bench_motion_ignoring},   {"timing", bench_motion_timing},
      {"rotations", bench_motion_rotations}, {"following", bench_motion_following},
      {"speed", bench_motion_speed},         {"training", bench_motion_training}};
  run_parts(all, parts);
}

}  // namespace discern::testing
