#pragma once

#include "core/data/settings.hpp"

namespace discern::param {

inline constexpr Parameter clip{.name = "clip",
                                .preset = 1,
                                .role = Role::answering,
                                .help = "keep each output within the range that was taught"};

}  // namespace discern::param
