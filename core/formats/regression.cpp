#include "core/formats/regression.hpp"

#include "core/formats/csv/csv.hpp"
#include "core/formats/import/flucoma.hpp"
#include "core/formats/native/lesson_json.hpp"
#include "core/formats/sound/sound_file.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

void refuse_second_file(const Sources& sources) {
  if (sources.labels) {
    fail("only FluCoMa keeps its outputs in a second file; a file of labels is for [discern] and ",
         "the other classifiers");
  }
}

Document parse_regression_json(std::string_view bytes, const Sources& sources) {
  const Json json = parse_checked_json(bytes, Json::input_format_t::json);
  if (is_lesson(json)) {
    refuse_second_file(sources);
    Lesson lesson = lesson_from_json(json);
    check_stated_outputs(lesson.examples.outputs(), sources.outputs);
    return {std::move(lesson), {}};
  }
  if (!sources.labels) return {regression_from_flucoma(json, nullptr, sources.outputs), {}};
  const Json outputs = parse_checked_json(*sources.labels, Json::input_format_t::json);
  return {regression_from_flucoma(json, &outputs, sources.outputs), {}};
}

Table parse_regression_table(std::string_view bytes, const Sources& sources, Notes& notes) {
  refuse_second_file(sources);
  if (is_binary_timbreid(sources.main))
    fail("this is a timbreID database; it is for [discern] and the other classifiers");
  if (is_grt(bytes)) return parse_grt_regression(bytes, sources.outputs);
  if (is_arff(bytes))
    return parse_arff_regression(bytes, sources.wekinator_config, sources.outputs, notes);
  const bool is_spaced = is_parted_by_spaces(bytes, sources.named_csv);
  if (is_spaced && !is_spaced_table(bytes)) return parse_pd_text_regression(bytes, sources.outputs);
  return parse_csv_regression(sources.main, is_spaced, sources.outputs, notes);
}

}  // namespace

Document parse_regression_document(const Sources& sources) {
  if (sources.as) fail("these examples have outputs and no labels; leave out 'as LABEL'");
  refuse_sound_file(sources.main);
  const std::string_view bytes = without_byte_order_mark(sources.main);
  if (!sources.named_csv && trimmed(bytes).starts_with('{'))
    return parse_regression_json(bytes, sources);
  Notes notes;
  Table table = parse_regression_table(bytes, sources, notes);
  return {std::move(table), std::move(notes)};
}

Document read_regression_document(const FileRequest& request) {
  return read_sources(request, parse_regression_document);
}

void refuse_regression_file(std::string_view start) {
  const std::string_view bytes = without_byte_order_mark(start);
  if (is_grt_regression(bytes) || is_arff_regression(bytes) || is_csv_regression(bytes))
    fail_regression_data();
}

}  // namespace discern
