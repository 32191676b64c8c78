// Readers of other tools' training sets. Each throws an Error that says why a file will not do.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/table.hpp"

namespace discern {

// What the user should know about a file that was read.
using Notes = std::vector<std::string>;

// The label for every row of a file that has none.
using GivenLabel = std::optional<Label>;

// The readers for regression take the N of 'outputs N', or 0, and set their table's outputs().

// GRT and ml-lib.
bool is_grt(std::string_view bytes);
Table parse_grt(std::string_view bytes);
Table parse_grt_series(std::string_view bytes);
bool is_grt_regression(std::string_view bytes);
Table parse_grt_regression(std::string_view bytes, std::size_t outputs);

// Weka and Wekinator. `input_config` is Wekinator's inputConfig.xml, or empty.
bool is_arff(std::string_view bytes);
Table parse_arff(std::string_view bytes, std::string_view input_config, Notes& notes,
                 const GivenLabel& as = {});
// Whether the bytes start with a header of several attributes and no classes.
bool is_arff_regression(std::string_view bytes);
Table parse_arff_regression(std::string_view bytes, std::string_view input_config,
                            std::size_t outputs, Notes& notes);

// A database, binary or text, and its clusters.
bool is_binary_timbreid(std::string_view bytes);
Table parse_timbreid(std::string_view database, std::optional<std::string_view> clusters,
                     const GivenLabel& as = {});

// Pd's [text] and [coll], and any other rows of words parted by spaces.
bool is_pd_text(std::string_view bytes);
Table parse_pd_text(std::string_view bytes, const GivenLabel& as = {});
Table parse_pd_text_regression(std::string_view bytes, std::size_t outputs);
// Whether such a text is a table as NumPy and R write them, and so one for parse_csv().
bool is_spaced_table(std::string_view bytes);

// Throws the Error for rows that nothing gives a class.
[[noreturn]] inline void fail_unlabelled(std::size_t rows, std::size_t width,
                                         std::string_view remedy) {
  fail("found ", rows, " rows of ", width, width == 1 ? " feature" : " features",
       " but no labels; ", remedy, ", or add 'as LABEL' to give all rows one label");
}

[[noreturn]] inline void fail_as_labelled() {
  fail("this file has its own labels; leave out 'as LABEL'");
}

[[noreturn]] inline void fail_regression_data() {
  fail("this is regression data, with outputs in place of labels; it is for [discern.regress]");
}

[[noreturn]] inline void fail_labels_for_regression() {
  fail("this file has labels, not outputs; it is for [discern] and the other classifiers");
}

[[noreturn]] inline void fail_without_outputs(std::string_view other_remedy) {
  fail("the file does not say where its inputs end; add 'outputs N' if its last N columns are the ",
       "outputs, or ", other_remedy, ". A file with labels is for [discern]");
}

[[noreturn]] inline void fail_without_inputs(std::size_t columns, std::size_t outputs) {
  fail("found ", columns, columns == 1 ? " column" : " columns",
       " of numbers, which leaves no input beside ", outputs,
       outputs == 1 ? " output" : " outputs");
}

// For a file that says how many outputs it has. Either count may be 0, for unknown.
inline void check_stated_outputs(std::size_t stated, std::size_t asked) {
  if (stated > 0 && asked > 0 && stated != asked) {
    fail("the file says that it has ", stated, stated == 1 ? " output" : " outputs",
         "; leave out 'outputs ", asked, "'");
  }
}

// Makes the last columns of a table the outputs. Throws an Error if it has no rows.
inline Table with_outputs(Table table, std::size_t outputs) {
  if (table.size() == 0) fail("found no examples");
  table.set_outputs(outputs);
  return table;
}

inline constexpr std::string_view timbreid_remedy =
    "a timbreID database needs its clusters file, as in 'read DATABASE CLUSTERS'";

}  // namespace discern
