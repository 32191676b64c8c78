// The parameters of how a classifier behaves. None of them changes the model.
#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern::param {

inline constexpr Parameter autotrain{
    .name = "autotrain", .preset = 1, .help = "learn again after edits, once per burst"};
inline constexpr Parameter strict{.name = "strict",
                                  .help = "say 'ambiguous' where the textbook rule names no class"};
inline constexpr Parameter scores{.name = "scores", .help = "also send each class's probability"};

inline constexpr std::array behaviour{&autotrain, &strict, &scores};

}  // namespace discern::param
