#include <fast_float/fast_float.h>
#include <utf8/core.h>

#include "core/base/limits.hpp"
#include "core/io/model_json.hpp"
#include "core/io/state.hpp"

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

Json machine_json(const Machine& machine, const Classes& classes) {
  return {
      {"centre", pack(machine.centre)},  {"classes", pack(class_indices(machine.keys, classes))},
      {"fit", fit_to_json(machine.fit)}, {"methods", machine.methods},
      {"cost", machine.cost[0]},         {"strict_cost", machine.cost[1]},
      {"by_hand", machine.by_hand}};
}

// The first and last ID of each run of examples of one origin.
Json runs_json(const Examples& examples, Origin origin) {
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
std::vector<std::pair<std::string, Json>> heading_of(const State& state) {
  const Examples& examples = state.examples;
  Json classes = Json::array();
  for (std::size_t c = 0; c < examples.classes().size(); ++c) {
    const Class& each = examples.classes()[c];
    classes.push_back({{"label", label_json(each.label)}});
    if (!each.code.empty()) classes.back()["code"] = each.code;
  }
  const Json counts{
      {"examples", examples.size()}, {"features", examples.width()}, {"classes", classes.size()}};
  return {{"format", "discern"},
          {"version", format_version},
          {"counts", counts},
          {"method", state.method},
          {"flags", settings_json(state.flags)},
          {"settings", settings_json(state.settings)},
          {"classes", classes},
          {"next_id", examples.next_id()},
          {"load_time", runs_json(examples, Origin::load_time)},
          {"corrected", runs_json(examples, Origin::corrected)},
          {"behind", state.behind}};
}

}  // namespace

std::string format_state_file(const State& state) {
  std::string file = "{\n";
  for (auto& [key, value] : heading_of(state))
    append_text(file, '"', key, "\": ", json_text(std::move(value)), ",\n");
  file += "\"examples\": [";
  const char* separator = "\n";
  state.examples.for_each([&](const Example& example) {
    append_text(file, std::exchange(separator, ",\n"), '[', example.id, ',', example.take, ',',
                example.class_index);
    for (const Real feature : example.features) {
      // JSON reads -0 as the whole number 0.
      append_text(file, ',', feature, feature == 0 && std::signbit(feature) ? ".0" : "");
    }
    file += ']';
  });
  file += "\n]";
  if (state.machine) {
    const std::string model = json_text(machine_json(*state.machine, state.examples.classes()));
    // Whatever is written must open, and a model can be learnt again.
    if (file.size() + model.size() + 16 <= limits::file_bytes)
      append_text(file, ",\n\"model\": ", model);
  }
  return file += "\n}\n";
}

std::string format_state_bytes(const State& state) {
  Json json;
  for (auto& [key, value] : heading_of(state)) json[key] = std::move(value);
  std::vector<std::uint32_t> tags;
  std::vector<Real> features;
  state.examples.for_each([&](const Example& example) {
    tags.insert(tags.end(),
                {example.id, example.take, static_cast<std::uint32_t>(example.class_index)});
    features.insert(features.end(), example.features.begin(), example.features.end());
  });
  json["examples"] = {{"tags", pack(tags)}, {"features", pack(features)}};
  if (state.machine) json["model"] = machine_json(*state.machine, state.examples.classes());
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace discern
