// The parameters of how a classifier behaves. None of them changes the model.
#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern::param {

inline constexpr Parameter autotrain{
    .name = "autotrain", .preset = 1, .help = "learn again after edits, once per burst"};
inline constexpr Parameter keep{
    .name = "keep", .preset = 1, .help = "save examples, settings and model inside the patch"};
inline constexpr Parameter backup{
    .name = "backup",
    .preset = 1,
    .help = "copy the examples to the cache folder a few seconds after an edit"};
inline constexpr Parameter strict{.name = "strict",
                                  .help = "say 'ambiguous' where the textbook rule names no class"};
inline constexpr Parameter reject{
    .name = "reject",
    .most = 0.5,
    .whole = false,
    .help = "say 'far' for inputs unlike any class, at the price of this fraction of genuine ones"};
inline constexpr Parameter minconfidence{
    .name = "minconfidence", .whole = false, .help = "say 'ambiguous' below this confidence"};
inline constexpr Parameter hold{
    .name = "hold",
    .preset = 1,
    .least = 1,
    .most = 100'000,
    .help = "the old answer stands until this many lists in a row agree on another"};
inline constexpr Parameter onchange{.name = "onchange",
                                    .help = "answer only when the answer changes"};
inline constexpr Parameter scores{.name = "scores", .help = "also send each class's probability"};
inline constexpr Parameter blend{
    .name = "blend", .help = "also send weights that move evenly between neighbouring classes"};
inline constexpr Parameter monitor{.name = "monitor", .help = "also send each input, for the plot"};

inline constexpr std::array behaviour{&autotrain, &keep,          &backup, &strict,
                                      &reject,    &minconfidence, &hold,   &onchange,
                                      &scores,    &blend,         &monitor};
// These are about the box and its patch, so a file that is read leaves them alone.
inline constexpr std::array of_the_box{&keep, &backup, &monitor};

}  // namespace discern::param
