// The parts of the section `sound` that are in other files.
#pragma once

#include "tests/bench/sound_scenes.hpp"

namespace discern::testing {

void bench_sound_speed();
void bench_sound_training();

}  // namespace discern::testing
