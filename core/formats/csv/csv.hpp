#pragma once

#include <string>
#include <string_view>

#include "core/data/table.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {

// The labelled examples in the bytes of a CSV file, in any of the forms in docs/files.md.
// An Error gives the line and column of a bad cell, both counted from 1 as editors do.
Table parse_csv(std::string_view bytes);
// `spaced` is for a table whose cells are separated by spaces.
Table parse_csv(std::string_view bytes, bool spaced, const GivenLabel& as, Notes& notes);

// Inputs and outputs, and takes if a column is named `take`. `outputs` is the N of 'outputs N', or
// 0.
Table parse_csv_regression(std::string_view bytes, bool spaced, std::size_t outputs, Notes& notes);
// Whether the bytes start a table whose header marks outputs as we write them.
bool is_csv_regression(std::string_view bytes);
// For a table without names: f0, f1... for its inputs, and 0, 1... for its outputs.
FeatureNames default_regression_names(const Table& table);

// With a header. Spreadsheets take every word in it as text, and it reads back exactly.
std::string format_csv(const Table& table);
std::string csv_cell_of(const Label& label);
// A leading apostrophe keeps a spreadsheet from taking the text for a formula, a number or a date,
// and our reader from giving it a meaning.
std::string csv_cell_of_text(const std::string& word, bool has_meaning);

}  // namespace discern
