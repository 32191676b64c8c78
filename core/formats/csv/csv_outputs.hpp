// Which columns of a table for [discern.regress] are its inputs, and which its outputs.
#pragma once

#include "core/formats/csv/csv_columns.hpp"

namespace discern {

// The outputs are the columns that bear our mark, or else the last `outputs`, or else those that
// are named like outputs. The inputs are the features. Throws an Error that says how to settle any
// doubt.
std::vector<CsvColumn> find_regression_columns(const CsvHead& head, std::size_t outputs);

// Whether the header marks outputs as we write them, and names no label.
bool marks_outputs(const CsvHead& head);

}  // namespace discern
