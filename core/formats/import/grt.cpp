#include <map>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/import/imports.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

void check_grt_kind(std::string_view kind) {
  const auto mentions = [kind](const char* part) {
    return kind.find(part) != std::string_view::npos;
  };
  if (mentions("MODEL")) fail("this is a trained model; read the .data file with its examples");
  if (mentions("REGRESSION")) fail("this is regression data, which has no classes");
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

Table read_grt(std::string_view& rest) {
  const std::size_t start = rest.find("NumDimensions:");
  if (start == std::string_view::npos) fail("'NumDimensions:' is missing");
  rest.remove_prefix(start);
  const std::size_t width = count_after(rest, "NumDimensions:");
  const std::size_t rows = count_after(rest, "Examples:");
  const std::size_t classes = count_after(rest, "NumberOfClasses:");
  limits::check(rows, width, classes);

  skip_keyword(rest, "ClassIDsAndCounters:");
  std::map<std::size_t, Label> labels;
  for (std::size_t c = 0; c < classes; ++c) {
    const std::string_view id = take_word(rest);
    count_in(take_word(rest));
    const std::string_view name = take_word(rest);
    labels[count_in(id)] = label_in(name == "NOT_SET" ? id : name, false);
  }
  if (count_after(rest, "UseExternalRanges:") != 0) {
    for (std::size_t i = 0; i < 2 * width; ++i) feature_in(take_word(rest));
  }

  skip_keyword(rest, "Data:");
  Table table;
  std::vector<Real> features(width);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view id = take_word(rest);
    if (id.empty()) fail("the header promises ", rows, " examples, but there are ", row);
    const auto label = labels.find(count_in(id));
    if (label == labels.end()) fail("class ", id, " is not among those of the header");
    for (Real& feature : features) feature = feature_in(take_word(rest));
    table.add(label->second, features);
  }
  if (!take_word(rest).empty())
    fail("there are more examples than the ", rows, " that the header promises");
  return table;
}

}  // namespace

bool is_grt(std::string_view bytes) { return trimmed(bytes).starts_with("GRT_"); }

Table parse_grt(std::string_view bytes) {
  std::string_view rest = bytes;
  check_grt_kind(take_word(rest));
  try {
    return read_grt(rest);
  } catch (const Error& error) {
    fail("line ", line_of(bytes, rest), ": ", error.what());
  }
}

}  // namespace discern
