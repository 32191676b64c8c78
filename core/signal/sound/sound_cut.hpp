#pragma once

#include <cstdint>

namespace discern {

// A recording holds at least this much after the onset, unless the next hit comes sooner.
inline constexpr double shortest_hit_ms = 100;
inline constexpr double longest_hit_ms = 1000;
// A longer sound is stored in parts.
inline constexpr double longest_part_ms = 8000;

// Where a hit or a note lies in a stream, in samples.
struct SoundCut {
  std::int64_t onset = 0;
  std::int64_t end = 0;
  bool goes_on = false;  // the next cut is more of the same sound
  // It is so much louder than all before it in this take that those were noises of the room.
  bool drowns_earlier = false;
};

}  // namespace discern
