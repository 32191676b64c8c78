#pragma once

#include <array>

#include "core/data/settings.hpp"

namespace discern::motion_param {

inline constexpr std::array<std::string_view, 2> modes{"spot", "gate"};
inline constexpr Parameter mode{
    .name = "mode",
    .choices = modes,
    .role = Role::answering,
    .help = "find gestures in the stream, one label for each, or wait for 'gate'"};
inline constexpr Parameter sensitivity{.name = "sensitivity",
                                       .preset = 0.5,
                                       .whole = false,
                                       .role = Role::answering,
                                       .help = "higher finds more, with more false alarms"};
inline constexpr Parameter follow{
    .name = "follow",
    .role = Role::answering,
    .help = "with each frame, send the likeliest gesture under way and its progress"};
inline constexpr Parameter rate{
    .name = "rate",
    .preset = automatic,
    .least = 1,
    .most = 10'000,
    .whole = false,
    .help = "frames count as evenly spaced, so many a second; auto takes the time of each"};

inline bool spots(const Settings& settings) { return settings[mode] == 0; }

}  // namespace discern::motion_param
