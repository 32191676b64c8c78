#include "core/formats/sound/label_track.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

// Nothing if it has no name. Other tools leave out the end of a point.
std::optional<TrackLabel> track_label_in(std::string_view line, std::size_t number) {
  const bool has_tabs = line.find('\t') != std::string_view::npos;
  const std::string_view first = take_word(line);
  const std::optional<double> start = precise_number_in(first);
  if (!start) {
    fail("expected a time in seconds and then a tab, as in Audacity's exported labels, not ",
         excerpt(first));
  }
  std::string_view after_end = line;
  std::optional<double> end = precise_number_in(take_word(after_end));
  // A label may begin with a number, as 808 kick does.
  if (has_tabs && !after_end.empty() && after_end.find('\t') == std::string_view::npos) end.reset();
  if (end && *end < *start) fail("the label ends at ", *end, " s, before its start at ", *start);
  const std::string_view name = trimmed(end ? after_end : line);
  if (name.empty()) return std::nullopt;
  if (name.find('\t') != std::string_view::npos)
    fail("expected a start and an end in seconds, and then one label, not ", excerpt(name));
  return TrackLabel{*start, end.value_or(*start), label_in(name, false), number};
}

}  // namespace

std::vector<TrackLabel> parse_label_track(std::string_view bytes, Notes& notes) {
  if (bytes.find('\0') != std::string_view::npos)
    fail("the file is not UTF-8 text; export the labels from Audacity as text");
  std::vector<TrackLabel> labels;
  std::size_t unnamed = 0;
  std::size_t number = 0;
  for (std::string_view rest = without_byte_order_mark(bytes); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (rest.starts_with('\n') && *(rest.data() - 1) == '\r') rest.remove_prefix(1);
    ++number;
    // A backslash opens the frequencies of the label above.
    if (line.empty() || line.starts_with('\\')) continue;
    try {
      if (std::optional<TrackLabel> label = track_label_in(line, number)) {
        limits::check(labels.size() + 1, 1, 1);
        labels.push_back(std::move(*label));
      } else {
        ++unnamed;
      }
    } catch (const Error& error) {
      fail("line ", number, ": ", error.what());
    }
  }
  if (labels.empty())
    fail(unnamed > 0 ? "the labels have no names; type a class into each" : "found no labels");
  if (unnamed > 0)
    notes.push_back(
        text("left out ", unnamed, unnamed == 1 ? " label" : " labels", " with no name"));
  std::ranges::stable_sort(labels, {}, &TrackLabel::start_seconds);
  return labels;
}

}  // namespace discern
