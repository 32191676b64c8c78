#include "core/data/settings.hpp"

#include <algorithm>
#include <cmath>

namespace discern {

std::optional<double> Parameter::value_of(const Label& word) const {
  if (const std::string* symbol = std::get_if<std::string>(&word)) {
    if (*symbol == "auto" && preset == automatic) return automatic;
    const auto choice = std::find(choices.begin(), choices.end(), *symbol);
    if (choice != choices.end()) return static_cast<double>(choice - choices.begin());
  } else if (choices.empty()) {
    const Real number = std::get<Real>(word);
    const bool in_range = number >= static_cast<Real>(least) && number <= static_cast<Real>(most);
    if (in_range && (!whole || number == std::floor(number))) return number;
  }
  return std::nullopt;
}

double Parameter::parse(const Label& word) const {
  if (const std::optional<double> value = value_of(word)) return *value;
  fail("'", name, "' takes ", allowed(), ", not '", to_text(word), "'");
}

Label Parameter::format(double value) const {
  if (is_name) return "off";
  if (value == automatic) return "auto";
  if (!choices.empty()) return std::string(choices[static_cast<std::size_t>(value)]);
  return static_cast<Real>(value);
}

std::string Parameter::allowed() const {
  if (is_name) return "a name, or off";
  std::string words = preset == automatic ? "auto or " : "";
  if (choices.empty()) {
    if (whole && least == 0 && most == 1) return words + "0 or 1";
    return text(words, whole ? "a whole number" : "a number", " from ", least, " to ", most);
  }
  for (const std::string_view& choice : choices) {
    words += text(&choice == choices.data() ? "one of " : ", ", choice);
  }
  return words;
}

const Parameter* find_parameter(Parameters parameters, std::string_view name) {
  const auto found = std::find_if(parameters.begin(), parameters.end(),
                                  [&](const Parameter* each) { return each->name == name; });
  return found == parameters.end() ? nullptr : *found;
}

double Settings::operator[](const Parameter& parameter) const {
  for (const auto& [each, value] : given_) {
    if (each == &parameter) return value;
  }
  return parameter.preset;
}

void Settings::set(const Parameter& parameter, double value) {
  std::erase_if(given_, [&](const Entry& entry) { return entry.first == &parameter; });
  given_.emplace_back(&parameter, value);
}

Settings Settings::with(const Parameter& parameter, double value) const {
  Settings changed = *this;
  changed.set(parameter, value);
  return changed;
}

}  // namespace discern
