// The parameters of how a classifier answers. None of them changes the model.
#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern::param {

inline constexpr Parameter strict{.name = "strict",
                                  .role = Role::answering,
                                  .help = "say 'ambiguous' where the textbook rule names no class"};
inline constexpr Parameter reject{
    .name = "reject",
    .most = 0.5,
    .whole = false,
    .role = Role::answering,
    .help = "say 'far' for inputs unlike any class, at the price of this fraction of genuine ones"};
inline constexpr Parameter minconfidence{.name = "minconfidence",
                                         .whole = false,
                                         .role = Role::answering,
                                         .help = "say 'ambiguous' below this confidence"};
inline constexpr Parameter hold{
    .name = "hold",
    .preset = 1,
    .least = 1,
    .most = 100'000,
    .role = Role::answering,
    .help = "the old answer stands until this many lists in a row agree on another"};
inline constexpr Parameter onchange{
    .name = "onchange", .role = Role::answering, .help = "answer only when the answer changes"};
inline constexpr Parameter scores{
    .name = "scores", .role = Role::answering, .help = "also send each class's probability"};
inline constexpr Parameter blend{
    .name = "blend",
    .role = Role::answering,
    .help = "also send weights that move evenly between neighbouring classes"};
inline constexpr Parameter nearest{.name = "nearest",
                                   .most = 100,
                                   .role = Role::answering,
                                   .help = "also send this many of the nearest examples"};

inline constexpr std::array answering{&strict,   &reject, &minconfidence, &hold,
                                      &onchange, &scores, &blend,         &nearest};

}  // namespace discern::param
