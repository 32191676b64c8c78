// The parameters that every learner has. None of them changes the model.
#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern::param {

inline constexpr Parameter autotrain{.name = "autotrain",
                                     .preset = 1,
                                     .role = Role::answering,
                                     .help = "learn again after edits, once per burst"};
inline constexpr Parameter through{
    .name = "through", .role = Role::answering, .help = "go on answering while recording"};
inline constexpr Parameter keep{.name = "keep",
                                .preset = 1,
                                .role = Role::box,
                                .help = "save what the box is taught and sent inside the patch"};
inline constexpr Parameter backup{
    .name = "backup",
    .preset = 1,
    .role = Role::box,
    .help = "copy the examples to the cache folder a few seconds after an edit"};
inline constexpr Parameter file{
    .name = "file",
    .is_name = true,
    .role = Role::box,
    .help = "keep the lesson in this file, shared by the boxes that name it"};
inline constexpr Parameter monitor{
    .name = "monitor", .role = Role::box, .help = "also send each input, for the plot"};

inline constexpr std::array of_every_learner{&autotrain, &through, &keep, &backup, &file, &monitor};

}  // namespace discern::param
