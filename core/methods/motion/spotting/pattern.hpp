#pragma once

#include "core/signal/motion/windows/shape.hpp"

namespace discern {

// A window of an `ignore` recording that is like a pattern.
struct Decoy {
  WindowShape shape;
  float misfit;
};

// A take, or its beginning, as something to look for.
//
// A window's misfit is the logarithm of its distance over the pattern's tolerance, plus penalties
// for another size, duration or place. Below 0 it is the gesture, at the default sensitivity.
struct Pattern {
  WindowShape shape;
  std::size_t take;
  std::size_t class_index;
  float duration_ms;
  float progress;  // the share of the take that it holds
  float log_size = 0;
  float log_duration = std::log(duration_ms);
  float log_tolerance = 0;
  // The windows of `ignore` recordings that come nearest to it, the nearest first.
  std::vector<Decoy> decoys = {};
  float most_misfit = HUGE_VALF;  // however high the sensitivity
};

// A window that is like a pattern.
struct Match {
  const Pattern* pattern;
  double start_ms;
  double end_ms;
  float size;
  float misfit;

  [[nodiscard]] double duration_ms() const { return end_ms - start_ms; }
  // The time since its end, as a share of the whole gesture at its pace.
  [[nodiscard]] float age_at(double now_ms) const {
    return pattern->progress * static_cast<float>((now_ms - end_ms) / duration_ms());
  }
  [[nodiscard]] float progress_at(double now_ms) const {
    return pattern->progress + age_at(now_ms);
  }
};

// Whether a window that starts then, and ends after the match, holds most of it.
inline bool covers(double start_ms, const Match& match) {
  return start_ms < match.start_ms + match.duration_ms() / 3;
}

}  // namespace discern
