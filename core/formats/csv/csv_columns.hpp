#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/formats/csv/csv_head.hpp"

namespace discern {

enum class CsvColumn : unsigned char { feature, output, label, take, index, left_out, margin };

// Throws an Error if the header is too short.
std::size_t table_width(const CsvHead& head);
// Spreadsheets keep the empty columns around and within a table.
bool is_margin(const CsvHead& head, std::size_t column);
// pandas and R leave the index without a name. After one more trip, pandas calls it "Unnamed: 0".
bool is_index(const CsvHead& head, std::size_t column);

// What each column holds; exactly one is the label, or none if it `is_labelled` from outside. Where
// that could be more than one column, or none, throws an Error that says how to settle it.
std::vector<CsvColumn> find_csv_columns(std::string_view csv, const CsvHead& head,
                                        bool is_labelled);

}  // namespace discern
