// Audacity's exported labels: on each line a start and an end in seconds, then the label.
#pragma once

#include <string_view>
#include <vector>

#include "core/formats/import/imports.hpp"

namespace discern {

struct TrackLabel {
  double start_seconds;
  double end_seconds;  // the same for a point
  Label label;
  std::size_t line;

  [[nodiscard]] bool is_point() const { return end_seconds - start_seconds < 0.001; }
};

// At least one, in order of time. Throws an Error that names the line.
std::vector<TrackLabel> parse_label_track(std::string_view bytes, Notes& notes);

}  // namespace discern
