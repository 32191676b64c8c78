// What the name of a column says about it, in any kind of table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace discern {

enum class ColumnName : unsigned char {
  plain,
  label,         // "label" or "class"
  likely_label,  // such as "pose_label" or "class_id"
  id,
  time,
  file,
  counter  // such as "index", which may number the rows, or be a finger
};

// In lower case: "sampleID", "Sample ID" and "sample_id" give the same two.
std::vector<std::string> words_of_name(std::string_view name);

ColumnName kind_of_name(std::string_view name);
inline bool names_the_label(std::string_view name) {
  return kind_of_name(name) == ColumnName::label;
}

// What we write before the name of an output. It is no part of the name.
inline constexpr std::string_view output_mark = "out:";
bool has_output_mark(std::string_view cell);
// With that mark, or such as "out1", "outputs-2" or "target_pitch".
bool names_an_output(std::string_view cell);

// Whether it can be stored: UTF-8 without a NUL, and not empty.
bool is_column_name(std::string_view name);

// A header's cell without NumPy's "# " or a spreadsheet's apostrophe. Empty if it cannot be stored.
std::string name_in(std::string_view cell);
// The same, and without the mark of an output.
std::string output_name_in(std::string_view cell);

// The one note on the columns that are neither features nor labels.
std::string left_out_note(const std::vector<std::string>& columns, bool has_outputs = false);

}  // namespace discern
