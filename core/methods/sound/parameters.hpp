#pragma once

#include <array>

#include "core/data/settings.hpp"
#include "core/signal/sound/sound_cutter.hpp"

namespace discern::sound_param {

inline constexpr std::array<std::string_view, 2> modes{"hits", "held"};
inline constexpr Parameter mode{
    .name = "mode",
    .choices = modes,
    .help = "a label for each hit, or one when a held sound starts or changes"};
inline constexpr Parameter window{
    .name = "window",
    .preset = 24,
    .least = 3,
    .most = shortest_hit_ms,
    .whole = false,
    .help = "how much of a hit is heard first, and so the delay, in ms"};
inline constexpr Parameter sensitivity{.name = "sensitivity",
                                       .preset = OnsetDetector::Options().sensitivity,
                                       .whole = false,
                                       .help = "higher notices softer hits over other sound"};
inline constexpr Parameter threshold{
    .name = "threshold",
    .preset = OnsetDetector::Options().threshold_db,
    .most = 120,
    .whole = false,
    .help = "the least level of a sound, in dB, where 100 is full scale"};
inline constexpr Parameter debounce{.name = "debounce",
                                    .preset = OnsetDetector::Options().debounce_ms,
                                    .least = 1,
                                    .most = 10'000,
                                    .whole = false,
                                    .help = "the least time between hits, in ms"};
inline constexpr Parameter together{.name = "together",
                                    .help = "hits that fall together each get their label"};

inline SoundCutting cutting_of(const Settings& settings) {
  return {settings.as<SoundCutting::Mode>(mode),
          {settings[sensitivity], settings[threshold], settings[debounce]}};
}

}  // namespace discern::sound_param
