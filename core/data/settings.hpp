#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/data/label.hpp"

namespace discern {

// The value of a parameter that is left to validation. No real value is negative.
inline constexpr double automatic = -1;

// What a parameter bears on.
enum class Role {
  learning,   // the model, so a change calls for new training
  answering,  // how the model is used
  box         // the box and its patch, so a file that is read leaves it alone
};

// The one declaration of a parameter, which serves as creation flag and as message.
struct Parameter {
  std::string_view name;
  double preset = 0;  // the default; where it is `automatic`, users may say "auto"
  double least = 0;
  double most = 1;
  bool whole = true;
  std::span<const std::string_view> choices = {};  // if any, a value is an index into these
  bool is_name = false;  // a word of the user's, or `off`; it has no number
  Role role = Role::learning;
  std::string_view help;

  [[nodiscard]] std::optional<double> value_of(const Label& word) const;
  // The same, but throws an Error that says what is allowed.
  [[nodiscard]] double parse(const Label& word) const;
  [[nodiscard]] Label format(double value) const;
  [[nodiscard]] std::string allowed() const;
};

using Parameters = std::span<const Parameter* const>;

const Parameter* find_parameter(Parameters parameters, std::string_view name);

// The parameters that were given a value. All others have their default.
class Settings {
 public:
  using Entry = std::pair<const Parameter*, double>;

  [[nodiscard]] double operator[](const Parameter& parameter) const;
  template <class T>
  [[nodiscard]] T as(const Parameter& parameter) const {
    return static_cast<T>(static_cast<long>((*this)[parameter]));
  }
  [[nodiscard]] bool is_auto(const Parameter& parameter) const {
    return (*this)[parameter] == automatic;
  }
  [[nodiscard]] const std::vector<Entry>& given() const { return given_; }

  void set(const Parameter& parameter, double value);
  [[nodiscard]] Settings with(const Parameter& parameter, double value) const;

 private:
  std::vector<Entry> given_;
};

// Settings as they are stored, and as they pass from one method to another.
using NamedSettings = std::map<std::string, Label, std::less<>>;

}  // namespace discern
