#pragma once

#include "core/formats/csv/csv_head.hpp"

namespace discern {

// Whether each row is a number of channels, a class and then whole frames, as Wekinator writes.
bool is_wekinator_series(std::string_view csv, const CsvHead& head);

// Whether each row is a class and a series, with NaN after the shorter ones, as in the UCR archive.
bool is_padded_series(const CsvHead& head);

}  // namespace discern
