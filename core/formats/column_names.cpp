#include "core/formats/column_names.hpp"

#include <utf8/core.h>

#include <algorithm>
#include <initializer_list>

#include "core/base/error.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

std::string_view without_comment_sign(std::string_view cell) {
  return cell.substr(std::min(cell.find_first_not_of("# "), cell.size()));
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

// "attack_time" is a feature, so every word must be about the clock.
bool names_a_time(const std::vector<std::string>& words) {
  const auto is_time = [](const std::string& word) {
    return is_one_of(word, {"time", "date", "datetime", "elapsed"});
  };
  const auto is_about_time = [&is_time](const std::string& word) {
    return is_time(word) || is_one_of(word, {"stamp", "in", "s", "sec", "seconds", "ms", "millis",
                                             "us", "ns", "unix", "utc"});
  };
  return std::ranges::count(words, "timestamp") > 0 ||
         (std::ranges::any_of(words, is_time) && std::ranges::all_of(words, is_about_time));
}

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
  std::string spaced;
  char before = 0;
  for (const char c : name) {
    if (before >= 'a' && before <= 'z' && c >= 'A' && c <= 'Z') spaced += ' ';
    spaced += std::string_view("_-.:()[]/").find(c) == std::string_view::npos ? c : ' ';
    before = c;
  }
  std::vector<std::string> words;
  std::string_view rest = spaced;
  for (std::string_view word; !(word = take_word(rest)).empty();) words.push_back(lower_case(word));
  return words;
}

ColumnName kind_of_name(std::string_view name) {
  const std::vector<std::string> words = words_of_name(without_comment_sign(name));
  if (words.empty() || name.starts_with('\'')) return ColumnName::plain;
  std::string joined;
  for (const std::string& word : words) joined += word;
  if (is_one_of(joined, {"label", "class"})) return ColumnName::label;
  if (words.back() == "label" ||
      is_one_of(joined, {"labels", "labelid", "classid", "classname", "labelname"})) {
    return ColumnName::likely_label;
  }
  if (is_one_of(words.back(), {"id", "uuid"}) || joined.starts_with("unnamed0") ||
      is_one_of(joined, {"rowid", "rownumber", "rownames", "take"})) {
    return ColumnName::id;
  }
  if (names_a_time(words)) return ColumnName::time;
  if (is_one_of(joined, {"file", "filename", "filepath", "path"})) return ColumnName::file;
  // R calls a column without a name X.
  if (name == "X" || is_one_of(joined, {"index", "idx", "row", "no", "nr", "n", "number", "frame",
                                        "framenumber", "sample", "t", "ms", "millis", "seconds"})) {
    return ColumnName::counter;
  }
  return ColumnName::plain;
}

bool has_output_mark(std::string_view cell) {
  return spells(without_comment_sign(cell).substr(0, output_mark.size()), output_mark);
}

bool names_an_output(std::string_view cell) {
  const std::vector<std::string> words = words_of_name(without_comment_sign(cell));
  if (words.empty()) return false;
  const std::string stem = words[0].substr(0, words[0].find_last_not_of("0123456789") + 1);
  return is_one_of(stem, {"out", "output", "outputs", "target", "targets"});
}

bool is_column_name(std::string_view name) {
  return !name.empty() && name.find('\0') == std::string_view::npos &&
         utf8::is_valid(name.begin(), name.end());
}

std::string name_in(std::string_view cell) {
  cell = cell.starts_with('\'') ? cell.substr(1) : without_comment_sign(cell);
  return std::string(is_column_name(cell) ? cell : "");
}

std::string output_name_in(std::string_view cell) {
  std::string name = name_in(cell);
  return has_output_mark(cell) && !name.empty() ? name.substr(output_mark.size()) : name;
}

std::string left_out_note(const std::vector<std::string>& columns, bool has_outputs) {
  return text("left out, as neither ", has_outputs ? "inputs nor outputs" : "features nor labels",
              ": ", listed(columns));
}

}  // namespace discern
