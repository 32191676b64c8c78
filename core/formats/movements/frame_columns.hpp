#pragma once

#include "core/data/table.hpp"
#include "core/formats/csv/csv_head.hpp"

namespace discern {

// The column that keeps Recording::rate.
inline constexpr std::string_view rate_column = "rate_hz";

// What the columns hold in a table with a row for each frame.
struct FrameColumns {
  std::size_t count = 0;
  std::vector<std::size_t> channels;
  std::vector<std::size_t> takes;  // a change in any of them starts a new take
  std::optional<std::size_t> label;
  std::optional<std::size_t> time;
  std::optional<std::size_t> rate;
  FeatureNames channel_names;  // empty unless a header tells them apart
  std::vector<std::string> left_out;

  // Puts the channels in the order of these names, as Table::match_columns() does.
  void match(const FeatureNames& wanted);
};

// Whether a column of this name may be taken for something other than a channel.
bool has_meaning_beside_frames(std::string_view name);

FrameColumns find_frame_columns(const CsvHead& head);

}  // namespace discern
