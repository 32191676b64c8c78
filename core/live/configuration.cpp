#include "core/live/configuration.hpp"

#include <algorithm>

namespace discern {

Configuration::Configuration(const Method& method)
    : name_(method.name), parameters_(method.parameters.begin(), method.parameters.end()) {
  parameters_.insert(parameters_.end(), param::learning.begin(), param::learning.end());
  parameters_.insert(parameters_.end(), param::behaviour.begin(), param::behaviour.end());
}

bool Configuration::shapes_model(const Parameter& parameter) {
  return find_parameter(param::behaviour, parameter.name) == nullptr;
}

Settings Configuration::resolve(const NamedSettings& flags, const NamedSettings& sent) const {
  Settings settings;
  for (const NamedSettings* source : {&flags, &sent}) {
    for (const auto& [name, word] : *source) {
      const Parameter* parameter = find_parameter(parameters_, name);
      const std::optional<double> value =
          parameter != nullptr ? parameter->value_of(word) : std::nullopt;
      if (value) settings.set(*parameter, *value);
    }
  }
  return settings;
}

void Configuration::set_flag(const Parameter& parameter, double value) {
  flags_[std::string(parameter.name)] = parameter.format(value);
  settings_ = resolve(flags_, sent_);
}

void Configuration::send(const Parameter& parameter, double value) {
  sent_[std::string(parameter.name)] = parameter.format(value);
  settings_.set(parameter, value);
}

void Configuration::replace_sent(NamedSettings sent) {
  sent_ = std::move(sent);
  settings_ = resolve(flags_, sent_);
}

void Configuration::resume(NamedSettings sent, bool flags_win) {
  std::erase_if(sent, [&](const auto& entry) { return flags_win && flags_.contains(entry.first); });
  replace_sent(std::move(sent));
}

void Configuration::adopt(const State& state) {
  const Settings stored = resolve(state.flags, state.settings);
  for (const Parameter* parameter : parameters_) {
    const bool given =
        state.flags.contains(parameter->name) || state.settings.contains(parameter->name);
    // The file's model was trained with the default wherever it names no value.
    const bool implied = state.method == name_ && shapes_model(*parameter);
    if ((given || implied) && stored[*parameter] != settings_[*parameter] &&
        find_parameter(param::of_the_box, parameter->name) == nullptr) {
      send(*parameter, stored[*parameter]);
    }
  }
}

bool Configuration::learns_like(const State& state) const {
  const Settings stored = resolve(state.flags, state.settings);
  return state.method == name_ &&
         std::all_of(parameters_.begin(), parameters_.end(), [&](const Parameter* each) {
           return !shapes_model(*each) || stored[*each] == settings_[*each];
         });
}

}  // namespace discern
