#include "core/data/configuration.hpp"

namespace discern {
namespace {

Label checked(const Parameter& parameter, const Label& value) {
  return parameter.is_name ? to_text(value) : parameter.format(parameter.parse(value));
}

}  // namespace

// Later sources win.
Settings Configuration::resolve(std::initializer_list<const NamedSettings*> sources) const {
  Settings settings;
  for (const NamedSettings* source : sources) {
    for (const auto& [name, word] : *source) {
      const Parameter* parameter = find_parameter(parameters_, name);
      if (parameter == nullptr || parameter->is_name) continue;
      if (const std::optional<double> value = parameter->value_of(word)) {
        settings.set(*parameter, *value);
      }
    }
  }
  return settings;
}

Label Configuration::value_of(const Parameter& parameter) const {
  for (const NamedSettings* source : {&own_.sent, &own_.flags}) {
    const auto found = source->find(parameter.name);
    if (parameter.is_name && found != source->end()) return to_text(found->second);
  }
  return parameter.format(settings_[parameter]);
}

StoredSettings Configuration::all() const {
  StoredSettings stored = own_;
  for (const auto& entry : inherited_) {
    if (!own_.flags.contains(entry.first)) stored.sent.insert(entry);
  }
  return stored;
}

std::vector<double> Configuration::learning_values(const Settings& settings) const {
  std::vector<double> values;
  for (const Parameter* each : parameters_) {
    if (each->role == Role::learning) values.push_back(settings[*each]);
  }
  return values;
}

std::vector<double> Configuration::learning_values(const StoredSettings& stored) const {
  return learning_values(resolve({&stored.flags, &stored.sent}));
}

void Configuration::set_flag(const Parameter& parameter, const Label& value) {
  own_.flags.insert_or_assign(std::string(parameter.name), checked(parameter, value));
  update();
}

void Configuration::send(const Parameter& parameter, const Label& value) {
  own_.sent.insert_or_assign(std::string(parameter.name), checked(parameter, value));
  if (!parameter.is_name) settings_.set(parameter, parameter.parse(value));
}

void Configuration::resume(NamedSettings sent, bool flags_win) {
  std::erase_if(sent,
                [&](const auto& each) { return flags_win && own_.flags.contains(each.first); });
  own_.sent = std::move(sent);
  update();
}

bool Configuration::is_of_the_box(std::string_view name) const {
  const Parameter* parameter = find_parameter(parameters_, name);
  return parameter != nullptr && parameter->role == Role::box;
}

void Configuration::replace_sent(const NamedSettings& sent) {
  std::erase_if(own_.sent, [this](const auto& each) { return !is_of_the_box(each.first); });
  for (const auto& each : sent) {
    if (!is_of_the_box(each.first)) own_.sent.insert(each);
  }
  update();
}

void Configuration::inherit(const NamedSettings& from_file) {
  inherited_ = from_file;
  std::erase_if(inherited_, [this](const auto& each) { return is_of_the_box(each.first); });
  update();
}

void Configuration::adopt(const StoredSettings& stored, bool defaults_too) {
  const Settings theirs = resolve({&stored.flags, &stored.sent});
  for (const Parameter* each : parameters_) {
    const bool given = stored.flags.contains(each->name) || stored.sent.contains(each->name);
    const bool implied = defaults_too && each->role == Role::learning;
    if ((given || implied) && each->role != Role::box && theirs[*each] != settings_[*each]) {
      send(*each, each->format(theirs[*each]));
    }
  }
}

}  // namespace discern
