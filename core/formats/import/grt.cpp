#include <map>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/import/imports.hpp"
#include "core/formats/movements/movement_readers.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

constexpr std::string_view grt_regression_kind = "GRT_LABELLED_REGRESSION_DATA_FILE_V1.0";

// Returns only for classification data.
void check_grt_kind(std::string_view kind) {
  const auto mentions = [kind](const char* part) {
    return kind.find(part) != std::string_view::npos;
  };
  if (mentions("MODEL")) fail("this is a trained model; read the .data file with its examples");
  if (kind == grt_regression_kind) fail_regression_data();
  if (mentions("TIME_SERIES")) fail("this is time-series data; it is for [discern.motion]");
  if (mentions("UNLABELLED")) fail("this data has no labels");
  if (kind != "GRT_LABELLED_CLASSIFICATION_DATA_FILE_V1.0")
    fail("unknown kind of GRT file: ", excerpt(kind));
}

// Keywords changed between versions, but not their endings.
void skip_keyword(std::string_view& rest, std::string_view ending) {
  if (const std::string_view word = take_word(rest); !word.ends_with(ending)) {
    fail("expected a word that ends in '", ending, "', not ", excerpt(word));
  }
}

std::size_t count_after(std::string_view& rest, std::string_view ending) {
  skip_keyword(rest, ending);
  return count_in(take_word(rest));
}

// The name and the notes before it are free text.
std::size_t first_count(std::string_view& rest, std::string_view keyword) {
  const std::size_t start = rest.find(keyword);
  if (start == std::string_view::npos) fail("'", keyword, "' is missing");
  rest.remove_prefix(start);
  return count_after(rest, keyword);
}

void skip_to_data(std::string_view& rest, std::size_t width) {
  if (count_after(rest, "UseExternalRanges:") != 0) {
    for (std::size_t i = 0; i < 2 * width; ++i) feature_in(take_word(rest));
  }
  skip_keyword(rest, "Data:");
}

struct GrtHeader {
  std::size_t width;
  std::size_t rows;
  std::map<std::size_t, Label> labels;

  [[nodiscard]] const Label& label(std::string_view id) const {
    const auto found = labels.find(count_in(id));
    if (found == labels.end()) fail("class ", id, " is not among those of the header");
    return found->second;
  }

  // The first word of an example.
  [[nodiscard]] std::string_view begin_example(std::string_view& rest, std::size_t row) const {
    const std::string_view word = take_word(rest);
    if (word.empty()) fail("the header promises ", rows, " examples, but there are ", row);
    return word;
  }

  void check_end(std::string_view& rest) const {
    if (!take_word(rest).empty())
      fail("there are more examples than the ", rows, " that the header promises");
  }
};

// Time series have no names for their classes.
GrtHeader read_grt_header(std::string_view& rest, bool has_names) {
  const std::size_t width = first_count(rest, "NumDimensions:");
  const std::size_t rows = count_after(rest, "Examples:");
  const std::size_t classes = count_after(rest, "NumberOfClasses:");
  limits::check(rows, width, classes);

  skip_keyword(rest, "ClassIDsAndCounters:");
  std::map<std::size_t, Label> labels;
  for (std::size_t c = 0; c < classes; ++c) {
    const std::string_view id = take_word(rest);
    count_in(take_word(rest));
    const std::string_view name = has_names ? take_word(rest) : id;
    labels[count_in(id)] = label_in(name == "NOT_SET" ? id : name, false);
  }
  skip_to_data(rest, width);
  return {width, rows, std::move(labels)};
}

Table read_grt(std::string_view& rest) {
  const GrtHeader header = read_grt_header(rest, true);
  Table table;
  std::vector<Real> features(header.width);
  for (std::size_t row = 0; row < header.rows; ++row) {
    const Label& label = header.label(header.begin_example(rest, row));
    for (Real& feature : features) feature = feature_in(take_word(rest));
    table.add(label, features);
  }
  header.check_end(rest);
  return table;
}

Table read_grt_series(std::string_view& rest) {
  const GrtHeader header = read_grt_header(rest, false);
  if (header.width == 0) fail("the movements have no channels");
  Table table;
  for (std::size_t row = 0; row < header.rows; ++row) {
    if (const std::string_view word = header.begin_example(rest, row); !word.starts_with('*'))
      fail("expected the next time series, not ", excerpt(word));
    skip_keyword(rest, "ClassID:");
    const Label& label = header.label(take_word(rest));
    const std::size_t length = count_after(rest, "Length:");
    skip_keyword(rest, "Data:");
    Recording movement;
    movement.frames.columns = header.width;
    for (std::size_t frame = 0; frame < length; ++frame) {
      for (std::size_t channel = 0; channel < header.width; ++channel)
        movement.frames.values.push_back(static_cast<float>(feature_in(take_word(rest))));
    }
    add_movement(table, label, std::move(movement));
  }
  header.check_end(rest);
  return table;
}

Table read_grt_regression(std::string_view& rest) {
  const std::size_t inputs = first_count(rest, "NumInputDimensions:");
  const std::size_t outputs = count_after(rest, "NumTargetDimensions:");
  if (inputs == 0 || outputs == 0) fail("expected at least one input and one output");
  limits::check(0, inputs, 0);
  limits::check_outputs(outputs);
  const GrtHeader header{inputs + outputs, count_after(rest, "Examples:"), {}};
  limits::check(header.rows, header.width, 1);
  skip_to_data(rest, header.width);
  Table table;
  std::vector<Real> numbers(header.width);
  for (std::size_t row = 0; row < header.rows; ++row) {
    numbers[0] = feature_in(header.begin_example(rest, row));
    for (Real& number : std::span(numbers).subspan(1)) number = feature_in(take_word(rest));
    table.add(target_label, numbers);
  }
  header.check_end(rest);
  return with_outputs(std::move(table), outputs);
}

Table read_grt_with(Table (*read)(std::string_view&), std::string_view bytes,
                    std::string_view rest) {
  try {
    return read(rest);
  } catch (const Error& error) {
    fail("line ", line_of(bytes, rest), ": ", error.what());
  }
}

}  // namespace

bool is_grt(std::string_view bytes) { return trimmed(bytes).starts_with("GRT_"); }

Table parse_grt(std::string_view bytes) {
  std::string_view rest = bytes;
  check_grt_kind(take_word(rest));
  return read_grt_with(read_grt, bytes, rest);
}

bool is_grt_regression(std::string_view bytes) { return take_word(bytes) == grt_regression_kind; }

Table parse_grt_regression(std::string_view bytes, std::size_t outputs) {
  std::string_view rest = bytes;
  if (const std::string_view kind = take_word(rest); kind != grt_regression_kind) {
    check_grt_kind(kind);
    fail_labels_for_regression();
  }
  Table table = read_grt_with(read_grt_regression, bytes, rest);
  check_stated_outputs(table.outputs(), outputs);
  return table;
}

Table parse_grt_series(std::string_view bytes) {
  std::string_view rest = bytes;
  const std::string_view kind = take_word(rest);
  if (kind != "GRT_LABELLED_TIME_SERIES_CLASSIFICATION_DATA_FILE_V1.0") {
    check_grt_kind(kind);
    fail_lists_for_movements();
  }
  return read_grt_with(read_grt_series, bytes, rest);
}

}  // namespace discern
