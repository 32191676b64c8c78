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

// GRT and ml-lib.
bool is_grt(std::string_view bytes);
Table parse_grt(std::string_view bytes);
Table parse_grt_series(std::string_view bytes);

// Weka and Wekinator. `input_config` is Wekinator's inputConfig.xml, or empty.
bool is_arff(std::string_view bytes);
Table parse_arff(std::string_view bytes, std::string_view input_config, Notes& notes,
                 const GivenLabel& as = {});

// A database, binary or text, and its clusters.
bool is_binary_timbreid(std::string_view bytes);
Table parse_timbreid(std::string_view database, std::optional<std::string_view> clusters,
                     const GivenLabel& as = {});

// Pd's [text] and [coll], and any other rows of words parted by spaces.
bool is_pd_text(std::string_view bytes);
Table parse_pd_text(std::string_view bytes, const GivenLabel& as = {});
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

inline constexpr std::string_view timbreid_remedy =
    "a timbreID database needs its clusters file, as in 'read DATABASE CLUSTERS'";

}  // namespace discern
