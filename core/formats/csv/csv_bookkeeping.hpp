// The columns that keep track of rows, and describe nothing: IDs, row numbers, times, file names.
#pragma once

#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv_head.hpp"

namespace discern {

ColumnName kind_of_column(const CsvHead& head, std::size_t column);
bool is_mostly_words(const CsvHead& head, std::size_t column);
// Whether no two of the first rows agree in it.
bool never_repeats(const CsvHead& head, std::size_t column);
// Whether each of the first rows has a higher number in it than the row before.
bool always_rises(const CsvHead& head, std::size_t column);
// Whether it holds words that cannot be damaged numbers, as "n/a", "true" and "2 Hz" could.
bool holds_text(const CsvHead& head, std::size_t column);
// Judged by its name, and by the first rows.
bool is_bookkeeping(const CsvHead& head, std::size_t column);

// Such as "path/kick 1.wav".
bool is_file_name(std::string_view cell);

}  // namespace discern
