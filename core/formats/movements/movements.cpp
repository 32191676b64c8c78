#include "core/formats/movements/movements.hpp"

#include <algorithm>

#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/csv/csv_series.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/movements/movement_readers.hpp"
#include "core/formats/regression.hpp"
#include "core/formats/sound/sound_file.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

using Paths = std::vector<std::filesystem::path>;

// read_csv_head() wants two columns, but a movement may have one channel.
std::optional<CsvHead> head_of_one_column(std::string_view csv) {
  if (csv.find_first_of(",;\t") != std::string_view::npos) return std::nullopt;
  CsvHead head;
  head.width = 1;
  for (CsvRows rows(csv, ','); head.examples.size() < 100 && rows.next();) {
    const bool is_number = number_in(rows.cell(0)).has_value();
    if (!is_number && (head.header || !head.examples.empty())) break;
    const CsvRow row{rows.line(), 1, {std::string(rows.cell(0))}};
    if (is_number) {
      head.examples.push_back(row);
    } else {
      head.header = row;
    }
  }
  return head.examples.empty() ? std::nullopt : std::optional(head);
}

void read_movement_table(const Sources& sources, bool is_in_folder, MovementFiles& files) {
  std::string csv(csv_text(sources.main));
  const bool is_spaced = is_parted_by_spaces(csv, sources.named_csv);
  // Pd's [text] ends each line with a semicolon.
  if (is_spaced)
    std::ranges::replace_if(
        csv, [](char c) { return c == ';' || c == '\t'; }, ' ');
  std::optional<CsvHead> head = head_of_one_column(csv);
  if (!head) head = read_csv_head(csv, is_spaced);
  if (!is_in_folder && is_wekinator_series(csv, *head)) {
    if (sources.as) fail_as_labelled();
    files.movements = parse_wekinator_series(csv, *head);
  } else if (!sources.as && is_labelled_series(*head)) {
    files.movements = parse_labelled_series(csv, *head);
  } else {
    read_frame_rows(csv, *head, sources.as, is_in_folder, files);
  }
}

Document document_of_movements(MovementFiles files) {
  if (files.movements.size() == 0) fail("found no movements");
  files.movements.set_names(std::move(files.channels));
  Document document{std::move(files.movements), {}};
  if (!files.left_out.empty()) document.notes.push_back(left_out_note(files.left_out));
  return document;
}

Paths visible_files_in(const std::filesystem::path& folder) {
  Paths paths = sorted_files_in(folder);
  std::erase_if(paths, is_hidden);
  return paths;
}

// Beside CSV files, a .txt is someone's notes.
Paths movement_files_in(const std::filesystem::path& folder, bool has_label_folders) {
  Paths tables;
  Paths texts;
  for (const std::filesystem::path& inner :
       has_label_folders ? visible_files_in(folder) : Paths{folder}) {
    for (const std::filesystem::path& path : visible_files_in(inner)) {
      const std::string extension = extension_of(path);
      if (extension == ".csv" || extension == ".tsv") tables.push_back(path);
      if (extension == ".txt") texts.push_back(path);
    }
  }
  return tables.empty() ? texts : tables;
}

Document read_movement_folder(const std::filesystem::path& folder, const GivenLabel& as) {
  MovementFiles files;
  for (const std::filesystem::path& path : movement_files_in(folder, !as)) {
    const std::string bytes = read_file(path);
    try {
      const Label label = as ? *as : label_in(path_text(path.parent_path().filename()), false);
      read_movement_table({.main = bytes, .named_csv = extension_of(path) == ".csv", .as = label},
                          true, files);
    } catch (const Error& error) {
      fail(path_text(path), ": ", error.what());
    }
  }
  if (files.movements.size() == 0) {
    refuse_sound_folder(folder);
    fail(path_text(folder), ": found no movements; expected a folder for each label with a CSV ",
         "file for each movement, or a folder of such files and 'as LABEL'");
  }
  return document_of_movements(std::move(files));
}

}  // namespace

void add_movement(Table& movements, const Label& label, Recording movement) {
  const RecordingPtr sealed = seal(std::move(movement));
  check_movement(*sealed, label);
  const std::size_t channels = sealed->frames.columns;
  const std::size_t before =
      movements.size() == 0 ? channels : movements.input(0).recording->frames.columns;
  if (channels != before) fail("got ", channels, " channels, but the takes before have ", before);
  movements.add(label, sealed);
}

Document parse_movement_document(const Sources& sources) {
  refuse_sound_file(sources.main);
  const std::string_view bytes = without_byte_order_mark(sources.main);
  if (!sources.named_csv && trimmed(bytes).starts_with('{')) {
    Document document = parse_document(sources);
    if (!std::holds_alternative<Lesson>(document.contents)) fail_lists_for_movements();
    return document;
  }
  refuse_regression_file(bytes);
  MovementFiles files;
  if (is_grt(bytes) || is_ts(bytes)) {
    if (sources.as) fail_as_labelled();
    files.movements = is_grt(bytes) ? parse_grt_series(bytes) : parse_ts(bytes);
  } else if (is_arff(bytes) || is_binary_timbreid(sources.main)) {
    fail_lists_for_movements();
  } else {
    read_movement_table(sources, false, files);
  }
  return document_of_movements(std::move(files));
}

Document read_movement_document(const FileRequest& request) {
  if (!request.labels.empty()) {
    if (extension_of(request.labels) == ".json") {
      fail("movements come from one file or folder. A FluCoMa DataSet with its LabelSet is for ",
           "[discern], and two DataSets are for [discern.regress]");
    }
    fail("movements come from one file or folder; leave out the second",
         is_named_as_sound(request.path) ? ". A sound file is for [discern.sound~]" : "");
  }
  std::error_code absent;
  if (std::filesystem::is_directory(request.path, absent))
    return read_movement_folder(request.path, request.as);
  const std::string bytes = read_file(request.path);
  try {
    return parse_movement_document(
        {.main = bytes, .named_csv = extension_of(request.path) == ".csv", .as = request.as});
  } catch (const Error& error) {
    fail(path_text(request.path), ": ", error.what());
  }
}

}  // namespace discern
