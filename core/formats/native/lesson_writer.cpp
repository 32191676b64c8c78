#include <fast_float/fast_float.h>
#include <utf8/core.h>

#include "core/base/limits.hpp"
#include "core/formats/native/lesson.hpp"
#include "core/formats/native/stored_recording.hpp"
#include "core/methods/regress/regression_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {
namespace {

Json label_json(const Label& label) {
  if (const std::string* word = std::get_if<std::string>(&label)) {
    if (utf8::is_valid(word->begin(), word->end())) return *word;
    return {{"bytes", pack(std::vector<std::int8_t>(word->begin(), word->end()))}};
  }
  // By way of its digits, so that the label 0.1 is 0.1 in double precision too.
  const std::string digits = to_text(label);
  double number = 0;
  fast_float::from_chars(digits.data(), digits.data() + digits.size(), number);
  return static_cast<Real>(number) == std::get<Real>(label) ? number
                                                            : double{std::get<Real>(label)};
}

Json settings_json(const NamedSettings& settings) {
  Json json = Json::object();
  for (const auto& [name, value] : settings) json[name] = label_json(value);
  return json;
}

Json trained_model_json(const TrainedModel& trained, const Classes& classes) {
  if (trained.regression) return {{"regression", trained.regression->to_json()}};
  Json json = {{"centre", pack(trained.centre)},
               {"classes", pack(class_indices(trained.keys, classes))},
               {"fit", model_to_json(trained.calibrated)},
               {"methods", trained.methods},
               {"cost", trained.cost[0]},
               {"strict_cost", trained.cost[1]},
               {"by_hand", !trained.is_learnt}};
  if (const FeatureLimits& limits = trained.limits; !limits.lows.empty()) {
    json["limits"] = {{"lows", pack(limits.lows)},
                      {"highs", pack(limits.highs)},
                      {"units", pack(limits.units)},
                      {"stand_ins", pack(limits.stand_ins)}};
  }
  return json;
}

// The first and last ID of each run of examples of one origin.
Json runs_json(const Dataset& examples, Origin origin) {
  std::vector<ExampleId> ends;
  bool in_run = false;
  examples.for_each([&](const Example& example) {
    const bool was_in_run = std::exchange(in_run, example.origin == origin);
    if (in_run && !was_in_run) ends.insert(ends.end(), 2, example.id);
    if (in_run) ends.back() = example.id;
  });
  return ends;
}

// All but the examples and the model, in the order in which a reader wants to meet them.
std::vector<std::pair<std::string, Json>> heading_of(const Lesson& lesson) {
  const Dataset& examples = lesson.examples;
  Json classes = Json::array();
  for (std::size_t c = 0; c < examples.classes().size(); ++c) {
    const Class& each = examples.classes()[c];
    classes.push_back({{"label", label_json(each.label)}});
    if (each.renamed_by_hand) classes.back()["renamed_by_hand"] = true;
    if (!each.code.empty()) classes.back()["code"] = each.code;
  }
  Json counts{
      {"examples", examples.size()}, {"features", examples.width()}, {"classes", classes.size()}};
  if (examples.outputs() > 0) counts["outputs"] = examples.outputs();
  std::vector<std::pair<std::string, Json>> heading{
      {"format", "discern"},
      {"version", format_version},
      {"counts", counts},
      {"method", lesson.method},
      {"flags", settings_json(lesson.settings.flags)},
      {"settings", settings_json(lesson.settings.sent)},
      {"classes", classes},
      {"next_id", examples.next_id()},
      {"load_time", runs_json(examples, Origin::load_time)},
      {"corrected", runs_json(examples, Origin::corrected)},
      {"behind", lesson.behind}};
  if (!examples.names().empty()) heading.emplace_back("names", examples.names());
  return heading;
}

}  // namespace

std::string format_lesson_file(const Lesson& lesson) {
  std::string file = "{\n";
  for (auto& [key, value] : heading_of(lesson))
    append_text(file, '"', key, "\": ", json_text(std::move(value)), ",\n");
  file += "\"examples\": [";
  const char* separator = "\n";
  lesson.examples.for_each([&](const Example& example) {
    append_text(file, std::exchange(separator, ",\n"), '[', example.id, ',', example.take, ',',
                example.class_index);
    for (const Real feature : example.features) {
      // JSON reads -0 as the whole number 0.
      append_text(file, ',', feature, feature == 0 && std::signbit(feature) ? ".0" : "");
    }
    file += ']';
  });
  file += "\n]";
  if (lesson.examples.recording_kind()) {
    separator = ",\n\"recordings\": [\n";
    lesson.examples.for_each([&](const Example& example) {
      append_text(file, std::exchange(separator, ",\n"),
                  json_text(recording_json(*example.recording)));
    });
    file += "\n]";
  } else if (lesson.model) {
    const std::string model =
        json_text(trained_model_json(*lesson.model, lesson.examples.classes()));
    // Whatever is written must open, and a model can be learnt again.
    if (file.size() + model.size() + 16 <= limits::file_bytes)
      append_text(file, ",\n\"model\": ", model);
  }
  return file += "\n}\n";
}

PackedLesson pack_lesson(const Lesson& lesson) {
  Json json;
  for (auto& [key, value] : heading_of(lesson)) json[key] = std::move(value);
  json["examples"] = {{"bytes_per_feature", sizeof(Real)}};
  if (lesson.file_digest != 0) json["file_digest"] = lesson.file_digest;
  const bool has_recordings = lesson.examples.recording_kind().has_value();
  if (has_recordings) json["examples"]["recordings"] = true;
  if (lesson.model && !has_recordings)
    json["model"] = trained_model_json(*lesson.model, lesson.examples.classes());
  PackedLesson packed;
  Json::to_cbor(json, packed.head);

  // Blocks go by ID, so that an edit of one leaves the others as they were.
  const std::size_t ids_per_block =
      has_recordings ? 1 : std::max<std::size_t>(1, 2048 / (lesson.examples.width() + 3));
  std::size_t block = SIZE_MAX;
  lesson.examples.for_each([&](const Example& example) {
    if (std::exchange(block, example.id / ids_per_block) != example.id / ids_per_block) {
      packed.blocks.emplace_back();
    }
    const std::array tag{example.id, example.take, static_cast<std::uint32_t>(example.class_index)};
    packed.blocks.back().append(reinterpret_cast<const char*>(tag.data()), sizeof tag);
    packed.blocks.back().append(reinterpret_cast<const char*>(example.features.data()),
                                example.features.size_bytes());
    if (has_recordings) packed.recordings.push_back(example.recording);
  });
  return packed;
}

}  // namespace discern
