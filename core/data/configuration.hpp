#pragma once

#include <string>
#include <vector>

#include "core/data/settings.hpp"

namespace discern {

// Settings as they are stored.
struct StoredSettings {
  NamedSettings flags;  // typed into the box
  NamedSettings sent;   // by message; these win
};

// A box's settings, and where each came from. A message wins over a typed flag, and a flag over
// the file that the lesson lives in.
class Configuration {
 public:
  explicit Configuration(std::vector<const Parameter*> parameters)
      : parameters_(std::move(parameters)) {}

  [[nodiscard]] Parameters parameters() const { return parameters_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  // As a user would type it.
  [[nodiscard]] Label value_of(const Parameter& parameter) const;
  // It holds other objects' parameters too, which count again if the box is typed back.
  [[nodiscard]] const StoredSettings& own() const { return own_; }
  // The same, with those of the lesson's file among the sent ones.
  [[nodiscard]] StoredSettings all() const;
  // The values of the parameters that shape a model, here or in stored settings.
  [[nodiscard]] std::vector<double> learning_values() const { return learning_values(settings_); }
  [[nodiscard]] std::vector<double> learning_values(const StoredSettings& stored) const;

  // These two throw an Error if the value is not allowed.
  void set_flag(const Parameter& parameter, const Label& value);
  void send(const Parameter& parameter, const Label& value);

  // For a box that was saved or retyped. With `flags_win`, flags outlast what was sent.
  void resume(NamedSettings sent, bool flags_win);
  // The rest leave the parameters of Role::box alone.
  void replace_sent(const NamedSettings& sent);
  void inherit(const NamedSettings& from_file);
  // Takes on a file's settings, as if each had been sent. With `defaults_too`, so are the defaults
  // of those that shape a model.
  void adopt(const StoredSettings& stored, bool defaults_too);

 private:
  [[nodiscard]] Settings resolve(std::initializer_list<const NamedSettings*> sources) const;
  [[nodiscard]] std::vector<double> learning_values(const Settings& settings) const;
  [[nodiscard]] bool is_of_the_box(std::string_view name) const;
  void update() { settings_ = resolve({&inherited_, &own_.flags, &own_.sent}); }

  std::vector<const Parameter*> parameters_;
  NamedSettings inherited_;
  StoredSettings own_;
  Settings settings_;
};

}  // namespace discern
