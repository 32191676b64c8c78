#pragma once

#include "core/io/state.hpp"
#include "core/learn/method.hpp"
#include "core/live/parameters.hpp"

namespace discern {

// A classifier's settings, and where each came from: a typed flag, or a message, which wins.
class Configuration {
 public:
  explicit Configuration(const Method& method);
  // For an object that does not learn.
  Configuration(std::string_view name, std::vector<const Parameter*> parameters)
      : name_(name), parameters_(std::move(parameters)) {}

  [[nodiscard]] Parameters parameters() const { return parameters_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const NamedSettings& flags() const { return flags_; }
  // Those of other methods too, which count again if the box is typed back.
  [[nodiscard]] const NamedSettings& sent() const { return sent_; }

  void set_flag(const Parameter& parameter, double value);
  void send(const Parameter& parameter, double value);
  void replace_sent(NamedSettings sent);
  // The same, for a box that was saved or retyped. With `flags_win`, flags outlast what was sent.
  void resume(NamedSettings sent, bool flags_win);
  // Takes on a file's settings, as if each had been sent.
  void adopt(const State& state);

  // Whether training with these settings and with a state's would give the same model.
  [[nodiscard]] bool learns_like(const State& state) const;
  static bool shapes_model(const Parameter& parameter);

 private:
  [[nodiscard]] Settings resolve(const NamedSettings& flags, const NamedSettings& sent) const;

  std::string_view name_;
  std::vector<const Parameter*> parameters_;
  NamedSettings flags_;
  NamedSettings sent_;
  Settings settings_;
};

}  // namespace discern
