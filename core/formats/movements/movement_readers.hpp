// What the readers of movements share. Each throws an Error that says why a file will not do.
#pragma once

#include "core/formats/csv/csv_head.hpp"
#include "core/formats/import/imports.hpp"

namespace discern {

// Refuses one that cannot be learnt, or whose channels are not those of the others.
void add_movement(Table& movements, const Label& label, Recording movement);

[[noreturn]] inline void fail_lists_for_movements() {
  fail("this file holds lists, not movements; it is for [discern] and the other classifiers");
}

// What the files of one folder, or one file alone, add up to.
struct MovementFiles {
  Table movements;
  FeatureNames channels;  // as the first file with a header names them
  std::vector<std::string> left_out;
};

// A table with a row for each frame. With `as`, a column of labels is refused unless `overrides`.
void read_frame_rows(std::string_view csv, const CsvHead& head, const GivenLabel& as,
                     bool overrides, MovementFiles& files);

// Tables with a row for each movement: Wekinator's, and the UCR archive's class and series.
Table parse_wekinator_series(std::string_view csv, const CsvHead& head);
bool is_labelled_series(const CsvHead& head);
Table parse_labelled_series(std::string_view csv, const CsvHead& head);

// The archive's .ts files, which may have several channels.
bool is_ts(std::string_view bytes);
Table parse_ts(std::string_view bytes);

}  // namespace discern
