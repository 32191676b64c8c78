#include "core/base/limits.hpp"
#include "core/base/version.hpp"
#include "core/io/model_json.hpp"
#include "core/io/state_json.hpp"

namespace discern {
namespace {

constexpr std::size_t largest_id = limits::ids;
// Far past every limit, so that the refusal names the limit.
constexpr std::size_t most_counted = SIZE_MAX / 2;

struct Counts {
  std::size_t examples;
  std::size_t features;
  std::size_t classes;
};

void check_version(const Json& number) { check_format_version(count_of(number, largest_id)); }

Counts counts_in(const Json& counts) {
  const Counts found{count_of(counts.at("examples"), most_counted),
                     count_of(counts.at("features"), most_counted),
                     count_of(counts.at("classes"), most_counted)};
  limits::check(found.examples, found.features, found.classes);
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
std::vector<ClassKey> declare_classes(const Json& classes, Examples& examples) {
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

void read_examples(const Json& state, const Counts& counts, std::span<const ClassKey> keys,
                   Examples& examples) {
  const Json& json = state.at("examples");
  std::vector<std::uint32_t> numbers;  // the ID, take and class of each
  std::vector<Real> features;
  if (json.is_object()) {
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
  std::vector<Tag> tags(counts.examples);
  for (std::size_t row = 0; row < tags.size(); ++row) {
    const std::uint32_t* own = &numbers[3 * row];
    if (own[2] >= keys.size() || std::max(own[0], own[1]) >= largest_id)
      fail("example ", row, " has no valid ID, take or class");
    tags[row] = {own[0], own[1], keys[own[2]]};
  }
  if (state.contains("load_time")) mark_origin(state["load_time"], Origin::load_time, tags);
  if (state.contains("corrected")) mark_origin(state["corrected"], Origin::corrected, tags);
  examples.append(tags, features);
}

MachinePtr machine_in(const Json& json, std::span<const ClassKey> keys, const Examples& examples) {
  Machine machine;
  machine.centre = unpack<Real>(json.at("centre"));
  if (examples.size() > 0 && machine.centre.size() != examples.width())
    fail("the model does not fit the examples");
  for (const std::int32_t index : unpack<std::int32_t>(json.at("classes"))) {
    machine.keys.push_back(static_cast<std::size_t>(index) < keys.size() ? keys[index] : no_class);
  }
  machine.fit = fit_from_json(json.at("fit"), machine.centre.size(), machine.keys.size());
  machine.methods = json.at("methods").get<std::vector<std::string>>();
  machine.cost = {json.at("cost").get<float>(), json.at("strict_cost").get<float>()};
  if (!std::isfinite(machine.cost[0] + machine.cost[1])) fail("the model is damaged in its cost");
  machine.by_hand = json.at("by_hand").get<bool>();
  return std::make_shared<const Machine>(std::move(machine));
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

bool is_state(const Json& json) { return json.contains("format") && json["format"] == "discern"; }

State state_from_json(const Json& json) {
  return with_json_errors([&] {
    check_version(json.at("version"));
    State state{json.at("method").get<std::string>(),
                settings_in(json, "flags"),
                settings_in(json, "settings"),
                {},
                {},
                json.value("behind", false)};
    const std::vector<ClassKey> keys = declare_classes(json.at("classes"), state.examples);
    read_examples(json, counts_in(json.at("counts")), keys, state.examples);
    state.examples.count_on_from(static_cast<ExampleId>(count_of(json.at("next_id"), largest_id)));
    if (json.contains("model")) state.machine = machine_in(json["model"], keys, state.examples);
    return state;
  });
}

State parse_state_bytes(std::string_view bytes) {
  return state_from_json(parse_checked_json(bytes, Json::input_format_t::cbor));
}

}  // namespace discern
