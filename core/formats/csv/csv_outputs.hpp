// Which columns of a table for [discern.regress] are its inputs, and which its outputs.
#pragma once

#include "core/formats/csv/csv_columns.hpp"

namespace discern {

// The last `outputs` columns are the outputs, or, if that is 0, those that the header names so. The
// inputs are the features. Throws an Error that says how to settle any doubt.
std::vector<CsvColumn> find_regression_columns(const CsvHead& head, std::size_t outputs);

// Whether the header marks outputs as we write them, and names no label.
bool marks_outputs(const CsvHead& head);

}  // namespace discern
