#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/formats/csv/csv_head.hpp"

namespace discern {

enum class CsvColumn : unsigned char { feature, label, index, left_out, margin };

// What each column holds; exactly one is the label, or none if it `is_labelled` from outside. Where
// that could be more than one column, or none, throws an Error that says how to settle it.
std::vector<CsvColumn> find_csv_columns(std::string_view csv, const CsvHead& head,
                                        bool is_labelled);

}  // namespace discern
