#include "core/formats/movements/frame_times.hpp"

#include <algorithm>

#include "core/base/order_statistics.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

std::optional<double> time_unit_called(std::string_view word) {
  if (word == "s" || word == "sec" || word == "secs" || word == "seconds") return 1000;
  if (word == "ms" || word == "msec" || word == "millis" || word == "milliseconds") return 1;
  // The micro sign and the Greek letter look alike.
  if (word == "us" || word == "\u00B5s" || word == "\u03BCs") return 1e-3;
  if (word == "micros" || word == "microseconds") return 1e-3;
  if (word == "ns" || word == "nanos" || word == "nanoseconds") return 1e-6;
  return std::nullopt;
}

std::optional<CellTime> counted_time_in(std::string_view cell) {
  if (const std::optional<double> count = precise_number_in(cell)) return CellTime{*count, {}};
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  const std::optional<double> count = precise_number_in(cell.substr(0, end));
  const std::optional<double> unit_ms = time_unit_called(lower_case(trimmed(cell.substr(end))));
  return count && unit_ms ? std::optional(CellTime{*count, unit_ms}) : std::nullopt;
}

}  // namespace

std::optional<CellTime> time_in(std::string_view cell) {
  if (!is_clock_time(cell)) return counted_time_in(cell);
  const std::size_t date_end = cell.substr(0, cell.find(':')).find_last_of(" T");
  if (date_end != std::string_view::npos) cell.remove_prefix(date_end + 1);
  cell = cell.substr(0, cell.find_first_not_of("0123456789:.,"));  // without its time zone
  double seconds = 0;
  for (int part = 0; part < 3; ++part) {
    const std::size_t colon = cell.find(':');
    const std::optional<double> number = precise_number_in(cell.substr(0, colon));
    if (!number) break;
    seconds = 60 * seconds + *number;
    if (colon == std::string_view::npos) return CellTime{seconds, 1000};
    cell.remove_prefix(colon + 1);
  }
  return std::nullopt;
}

std::optional<double> time_unit_named(std::string_view name) {
  for (const std::string& word : words_of_name(name)) {
    if (const std::optional<double> unit_ms = time_unit_called(word)) return unit_ms;
  }
  return std::nullopt;
}

std::optional<double> time_unit_of_steps(std::vector<double> steps) {
  if (std::ranges::all_of(steps, [](double step) { return step == 1; })) return std::nullopt;
  const double usual_step = median_of(steps);
  constexpr double longest_likely_step_ms = 600;
  for (const double unit : {1000.0, 1.0, 1e-3}) {
    if (usual_step * unit <= longest_likely_step_ms) return unit;
  }
  return 1e-6;
}

}  // namespace discern
