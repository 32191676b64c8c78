// The column of a table that gives each frame's time.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace discern {

struct CellTime {
  double count;
  std::optional<double> unit_ms;  // if the cell says
};

// A number, perhaps with a unit as in "20 ms", or the seconds since midnight of a timestamp such as
// 2024-01-31 12:30:05.250.
std::optional<CellTime> time_in(std::string_view cell);
inline bool is_clock_time(std::string_view cell) {
  return cell.find(':') != std::string_view::npos;
}

// The milliseconds in the unit that a name such as "time_ms" or "Time (s)" gives.
std::optional<double> time_unit_named(std::string_view name);

// The unit that makes these steps, all above 0, a likely rate of frames. Nothing if they are all 1,
// since such a column only counts.
std::optional<double> time_unit_of_steps(std::vector<double> steps);

}  // namespace discern
