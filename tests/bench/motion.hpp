// The parts of the section `motion`.
#pragma once

#include "tests/bench/motion_sets.hpp"
#include "tests/bench/sections.hpp"

namespace discern::testing {

inline constexpr std::array takes_per_class{1, 3};

void bench_motion_naming();
void bench_motion_spotting();
void bench_motion_alone();
void bench_motion_ignoring();
void bench_motion_timing();
void bench_motion_rotations();
void bench_motion_following();
void bench_motion_speed();
void bench_motion_training();

}  // namespace discern::testing
