#include <cstring>

#include "core/base/limits.hpp"
#include "core/base/version.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/native/lesson_json.hpp"
#include "core/formats/native/stored_recording.hpp"
#include "core/methods/regress/regression_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {
namespace {

constexpr std::size_t largest_id = limits::ids;
// Far past every limit, so that the refusal names the limit.
constexpr std::size_t most_counted = SIZE_MAX / 2;

struct Counts {
  std::size_t examples;
  std::size_t features;
  std::size_t classes;
  std::size_t outputs;
};

void check_version(const Json& number) { check_format_version(count_of(number, largest_id)); }

Counts counts_in(const Json& counts) {
  const Counts found{count_of(counts.at("examples"), most_counted),
                     count_of(counts.at("features"), most_counted),
                     count_of(counts.at("classes"), most_counted),
                     counts.contains("outputs") ? count_of(counts["outputs"], most_counted) : 0};
  limits::check(found.examples, found.features, found.classes);
  check_outputs(found.outputs, found.features);
  return found;
}

Label label_of(const Json& json) {
  if (json.is_number()) {
    const auto number = static_cast<Real>(json.get<double>());
    if (!std::isfinite(number)) fail("a label or setting is too large a number");
    return number;
  }
  std::string word;
  if (json.is_object()) {
    for (const std::int8_t byte : unpack<std::int8_t>(json.at("bytes")))
      word += static_cast<char>(byte);
  } else {
    word = json.get<std::string>();
  }
  if (word.find('\0') != std::string::npos) fail("a label holds a zero byte");
  return word;
}

NamedSettings settings_in(const Json& json, const char* key) {
  NamedSettings settings;
  if (!json.contains(key)) return settings;
  for (const auto& [name, value] : json[key].get_ref<const Json::object_t&>())
    settings[name] = label_of(value);
  return settings;
}

// Returns each stored class's key. Two labels that differ only in double precision become one.
std::vector<ClassKey> declare_classes(const Json& classes, Dataset& examples) {
  std::vector<ClassKey> keys;
  for (const Json& each : classes.get_ref<const Json::array_t&>()) {
    const std::size_t index = examples.declare(label_of(each.at("label")));
    if (each.contains("code")) {
      Code code = unpack<std::int8_t>(each["code"]);
      const auto is_sign = [](std::int8_t sign) { return sign >= -1 && sign <= 1; };
      if (code.size() > limits::classes || !std::all_of(code.begin(), code.end(), is_sign)) {
        fail("a code must be at most 1000 signs, each 1, -1 or 0");
      }
      examples.set_code(index, std::move(code));
    }
    if (each.value("renamed_by_hand", false))
      examples.note_renamed_by_hand(label_of(each["label"]));
    keys.push_back(examples.classes()[index].key);
  }
  return keys;
}

// `runs` holds the first and last ID of each.
void mark_origin(const Json& runs, Origin origin, std::span<Tag> tags) {
  const std::vector<ExampleId> ends = unpack<std::uint32_t>(runs);
  if (ends.size() % 2 != 0 || !std::ranges::is_sorted(ends)) fail("runs of IDs must rise in pairs");
  std::size_t run = 0;
  for (Tag& tag : tags) {
    while (run < ends.size() && ends[run + 1] < tag.id) run += 2;
    if (run < ends.size() && ends[run] <= tag.id) tag.origin = origin;
  }
}

template <class Stored, class Number>
void take_numbers(std::string_view& bytes, std::size_t count, std::vector<Number>& into) {
  if (bytes.size() < count * sizeof(Stored)) fail("the last example is cut short");
  for (Stored number{}; count > 0; --count, bytes.remove_prefix(sizeof number)) {
    std::memcpy(&number, bytes.data(), sizeof number);
    into.push_back(static_cast<Number>(number));
  }
}

void read_examples(const Json& lesson, std::string_view rows, const Counts& counts,
                   std::span<const ClassKey> keys, Dataset& examples) {
  const Json& json = lesson.at("examples");
  std::vector<std::uint32_t> numbers;  // the ID, take and class of each
  std::vector<Real> features;
  std::vector<RecordingPtr> recordings;
  if (lesson.contains("recordings")) {
    for (const Json& each : lesson["recordings"].get_ref<const Json::array_t&>()) {
      recordings.push_back(recording_in(each));
    }
  }
  if (json.contains("bytes_per_feature")) {
    const bool is_double = json["bytes_per_feature"] == sizeof(double);
    while (!rows.empty()) {
      take_numbers<std::uint32_t>(rows, 3, numbers);
      if (is_double) {
        take_numbers<double>(rows, counts.features, features);
      } else {
        take_numbers<float>(rows, counts.features, features);
      }
      if (json.contains("recordings")) recordings.push_back(take_recording(rows));
    }
  } else if (json.is_object()) {
    numbers = unpack<std::uint32_t>(json.at("tags"));
    features = unpack<Real>(json.at("features"));
  } else {
    for (const Json& row : json.get_ref<const Json::array_t&>()) {
      const std::vector<double> cells = unpack<double>(row);
      if (cells.size() != 3 + counts.features) {
        fail("example ", numbers.size() / 3, " should hold an ID, a take, a class and ",
             counts.features, " features");
      }
      for (std::size_t i = 0; i < 3; ++i)
        numbers.push_back(static_cast<std::uint32_t>(count_of(cells[i], largest_id)));
      for (const double cell : std::span(cells).subspan(3))
        features.push_back(static_cast<Real>(cell));
    }
  }
  if (numbers.size() != 3 * counts.examples ||
      features.size() != counts.examples * counts.features) {
    fail("the counts promise ", counts.examples, " examples, but there are ", numbers.size() / 3);
  }
  const Origin origin = lesson.contains("load_time") ? Origin::by_hand : Origin::unknown;
  std::vector<Tag> tags(counts.examples);
  for (std::size_t row = 0; row < tags.size(); ++row) {
    const std::uint32_t* own = &numbers[3 * row];
    if (own[2] >= keys.size() || std::max(own[0], own[1]) >= largest_id)
      fail("example ", row, " has no valid ID, take or class");
    tags[row] = {own[0], own[1], keys[own[2]], origin};
  }
  if (!recordings.empty()) {
    if (recordings.size() != tags.size() || counts.features != recordings[0]->summary.size()) {
      fail("each example must have one recording");
    }
    for (std::size_t row = 0; row < tags.size(); ++row) {
      tags[row].recording = recordings[row];
      std::ranges::copy(recordings[row]->summary, &features[row * counts.features]);
    }
  }
  if (lesson.contains("load_time")) mark_origin(lesson["load_time"], Origin::load_time, tags);
  if (lesson.contains("corrected")) mark_origin(lesson["corrected"], Origin::corrected, tags);
  const bool has_only_target_class =
      examples.classes().size() == 1 && examples.classes().find(target_label);
  if (counts.outputs > 0 && (!has_only_target_class || !recordings.empty() || tags.empty())) {
    fail("a lesson with outputs must hold lists, all of the one class '", target_label, "'");
  }
  examples.append(tags, features, counts.outputs);
}

FeatureNames names_in(const Json& json) {
  FeatureNames names = json.get<FeatureNames>();
  if (!std::ranges::all_of(names, is_column_name)) fail("the name of a feature is damaged");
  return names;
}

FeatureLimits limits_in(const Json& json, std::size_t width) {
  FeatureLimits limits{unpack<float>(json.at("lows")), unpack<float>(json.at("highs")),
                       unpack<float>(json.at("units")), unpack<float>(json.at("stand_ins"))};
  const std::size_t size = (width + 3) / 4 * 4;
  require(limits.lows.size() == size && limits.units.size() == size &&
              limits.stand_ins.size() == size &&
              std::ranges::equal(limits.lows, limits.highs, std::less_equal()),
          "limits");
  return limits;
}

TrainedModelPtr regression_model_in(const Json& json, const Dataset& examples) {
  TrainedModel trained =
      TrainedModel::of_regression(RegressionModel::from_json(json.at("regression")), examples);
  if (!trained.can_answer_for(examples)) fail("the model does not fit the examples");
  return std::make_shared<const TrainedModel>(std::move(trained));
}

TrainedModelPtr trained_model_in(const Json& json, std::span<const ClassKey> keys,
                                 const Dataset& examples) {
  if (examples.outputs() > 0) return regression_model_in(json, examples);
  TrainedModel trained;
  trained.centre = unpack<Real>(json.at("centre"));
  if (examples.size() > 0 && trained.centre.size() != examples.width())
    fail("the model does not fit the examples");
  for (const std::int32_t index : unpack<std::int32_t>(json.at("classes"))) {
    trained.keys.push_back(static_cast<std::size_t>(index) < keys.size() ? keys[index] : no_class);
  }
  trained.calibrated = model_from_json(json.at("fit"), trained.centre.size(), trained.keys.size());
  if (json.contains("limits")) trained.limits = limits_in(json["limits"], trained.centre.size());
  trained.methods = json.at("methods").get<std::vector<std::string>>();
  trained.cost = {json.at("cost").get<float>(), json.at("strict_cost").get<float>()};
  if (!std::isfinite(trained.cost[0] + trained.cost[1])) fail("the model is damaged in its cost");
  trained.is_learnt = !json.at("by_hand").get<bool>();
  return std::make_shared<const TrainedModel>(std::move(trained));
}

}  // namespace

void check_format_version(std::size_t found) {
  if (found >= 1 && found <= format_version) return;
  fail("this is format version ", found, found > format_version ? ", from a newer discern" : "",
       "; discern ", version, " reads versions 1 to ", format_version);
}

Json parse_checked_json(std::string_view bytes, Json::input_format_t format) {
  bool ours = false;
  return with_json_errors([&] {
    return parse_json(bytes, format, [&ours](const std::string& key, const Json& value) {
      if (key == "format") ours = value == "discern";
      if (ours && key == "version") check_version(value);
      if (ours && key == "counts") counts_in(value);
    });
  });
}

bool is_lesson(const Json& json) { return json.contains("format") && json["format"] == "discern"; }

Lesson lesson_from_json(const Json& json, std::string_view rows) {
  return with_json_errors([&] {
    check_version(json.at("version"));
    Lesson lesson{json.at("method").get<std::string>(),
                  {settings_in(json, "flags"), settings_in(json, "settings")},
                  {},
                  {},
                  json.value("behind", false)};
    const std::vector<ClassKey> keys = declare_classes(json.at("classes"), lesson.examples);
    read_examples(json, rows, counts_in(json.at("counts")), keys, lesson.examples);
    if (json.contains("names")) lesson.examples.set_names(names_in(json["names"]));
    lesson.examples.count_on_from(static_cast<ExampleId>(count_of(json.at("next_id"), largest_id)));
    if (json.contains("model") && !lesson.examples.recording_kind())
      lesson.model = trained_model_in(json["model"], keys, lesson.examples);
    if (json.contains("file_digest"))
      lesson.file_digest = static_cast<std::uint32_t>(count_of(json["file_digest"], largest_id));
    return lesson;
  });
}

Lesson unpack_lesson(std::string_view head, std::string_view rows) {
  return lesson_from_json(parse_checked_json(head, Json::input_format_t::cbor), rows);
}

}  // namespace discern
