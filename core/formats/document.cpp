#include "core/formats/document.hpp"

#include "core/base/limits.hpp"
#include "core/formats/csv/csv.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/import/flucoma.hpp"
#include "core/formats/movements/movements.hpp"
#include "core/formats/native/lesson_json.hpp"
#include "core/formats/sound/sound_file.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

void refuse_outside_labels(const Sources& sources) {
  if (sources.labels) fail("this file has its own labels; leave out the second file");
  if (sources.as) fail_as_labelled();
}

Document parse_json_document(std::string_view bytes, const Sources& sources) {
  const Json json = parse_checked_json(bytes, Json::input_format_t::json);
  if (is_lesson(json)) {
    refuse_outside_labels(sources);
    return {lesson_from_json(json), {}};
  }
  if (!sources.labels) return {table_from_flucoma(json, nullptr, sources.as), {}};
  const Json labels = parse_checked_json(*sources.labels, Json::input_format_t::json);
  return {table_from_flucoma(json, &labels, {}), {}};
}

Document parse_any(const Sources& sources) {
  refuse_sound_file(sources.main);
  if (is_binary_timbreid(sources.main))
    return {parse_timbreid(sources.main, sources.labels, sources.as), {}};
  const std::string_view bytes = without_byte_order_mark(sources.main);
  if (!sources.named_csv && trimmed(bytes).starts_with('{'))
    return parse_json_document(bytes, sources);
  const bool is_spaced = is_parted_by_spaces(bytes, sources.named_csv);
  const bool grt = is_grt(bytes);
  const bool arff = is_arff(bytes);
  if (sources.labels && !grt && !arff &&
      (is_spaced || bytes.find_first_of(",;\t") == std::string_view::npos)) {
    return {parse_timbreid(bytes, sources.labels), {}};
  }
  if (is_grt_regression(bytes)) fail_regression_data();
  if (sources.labels || grt) refuse_outside_labels(sources);
  Document document;
  if (grt) {
    document.contents = parse_grt(bytes);
  } else if (arff) {
    document.contents = parse_arff(bytes, sources.wekinator_config, document.notes, sources.as);
  } else if (is_spaced && !is_spaced_table(bytes)) {
    document.contents = parse_pd_text(bytes, sources.as);
  } else {
    document.contents = parse_csv(sources.main, is_spaced, sources.as, document.notes);
  }
  return document;
}

}  // namespace

bool is_parted_by_spaces(std::string_view bytes, bool named_csv) {
  return is_pd_text(bytes) && (!named_csv || bytes.find_first_of(",;\t") == std::string_view::npos);
}

Table Document::into_table() && {
  if (Table* table = std::get_if<Table>(&contents)) return std::move(*table);
  const Dataset& examples = std::get<Lesson>(contents).examples;
  if (examples.size() == 0) fail("the file holds no examples");
  return examples.to_table();
}

Document parse_document(const Sources& sources) {
  Document document = parse_any(sources);
  const Table* table = std::get_if<Table>(&document.contents);
  if (table != nullptr && table->size() == 0) fail("found no examples");
  return document;
}

Document read_sources(const FileRequest& request, Document (*parse)(const Sources&)) {
  const auto& [path, labels, as, outputs] = request;
  refuse_sound_folder(path);
  const std::string bytes = read_file(path);
  const std::string label_bytes = labels.empty() ? "" : read_file(labels);
  Sources sources{
      .main = bytes, .named_csv = extension_of(path) == ".csv", .as = as, .outputs = outputs};
  if (!labels.empty()) sources.labels = label_bytes;

  // A Wekinator project keeps this in the folder above its data.
  const std::filesystem::path config = path.parent_path() / ".." / "inputConfig.xml";
  std::error_code absent;
  const bool has_config =
      extension_of(path) == ".arff" && std::filesystem::is_regular_file(config, absent);
  const std::string config_bytes = has_config ? read_file(config) : "";
  sources.wekinator_config = config_bytes;
  try {
    return parse(sources);
  } catch (const Error& error) {
    fail(path_text(path), labels.empty() ? "" : " with " + path_text(labels.filename()), ": ",
         error.what());
  }
}

Document read_document(const std::filesystem::path& path, const std::filesystem::path& labels,
                       const std::optional<Label>& as) {
  return read_sources({path, labels, as}, parse_document);
}

void write_document(const std::filesystem::path& path, const Lesson& lesson) {
  const bool as_csv = extension_of(path) == ".csv";
  if (as_csv && lesson.examples.recording_kind() == Recording::Kind::sound) {
    fail(path_text(path), ": CSV cannot hold sounds; end the name in .json to write the lesson, ",
         "or use 'toarray' and [soundfiler] for one sound");
  }
  const bool has_movements = lesson.examples.recording_kind() == Recording::Kind::movement;
  const std::string contents =
      as_csv ? (has_movements ? format_movements_csv : format_csv)(lesson.examples.to_table())
             : format_lesson_file(lesson);
  if (contents.size() > limits::file_bytes)
    fail(path_text(path), ": the file would be past the limit of 512 MB");
  write_file(path, contents);
}

}  // namespace discern
