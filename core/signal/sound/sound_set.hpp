#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace discern {

// The recording of a hit or a note begins this long before its onset, so that it shows what was
// still ringing. Where a file has less, zeros stand in.
inline constexpr double sound_lead_ms = 40;

// A lesson's sounds, all mono and at one rate. It does not own them.
struct SoundSet {
  double rate = 0;
  std::vector<std::span<const float>> sounds;
  std::vector<std::int32_t> classes;  // of each sound
  std::size_t class_count = 0;
  std::vector<std::span<const float>> ignored;  // uncut, with no lead
};

}  // namespace discern
