#include "core/formats/import/arff_layout.hpp"

#include <algorithm>

#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/words.hpp"

namespace discern::arff {
namespace {

// Wekinator's attributes are an ID, a time, the training round, the inputs and the outputs.
constexpr std::size_t training_round = 2;
constexpr std::size_t first_input = 3;

bool is_wekinator(const std::vector<Attribute>& attributes) {
  return attributes.size() > first_input && attributes[0].name == "ID" &&
         attributes[training_round].name == "Training round";
}

std::vector<std::size_t> class_outputs(const std::vector<Attribute>& attributes) {
  std::vector<std::size_t> found;
  for (std::size_t a = first_input; a < attributes.size(); ++a) {
    if (attributes[a].type == Attribute::Type::nominal) found.push_back(a);
  }
  return found;
}

// The file does not say where the inputs end. The project's configuration does, and so do the
// default names. The attribute at `known_output` is not an input.
std::optional<std::size_t> end_of_inputs(const std::vector<Attribute>& attributes,
                                         std::string_view config, std::size_t known_output) {
  constexpr std::string_view tag = "<numInputs>";
  if (const std::size_t at = config.find(tag); at != std::string_view::npos) {
    config.remove_prefix(at + tag.size());
    const std::size_t inputs = count_in(trimmed(config.substr(0, config.find('<'))));
    if (inputs > known_output - first_input)
      fail("inputConfig.xml counts more inputs than this file has");
    return first_input + inputs;
  }
  std::optional<std::size_t> end;
  for (std::size_t a = first_input; a < attributes.size(); ++a) {
    const std::string& name = attributes[a].name;
    if (name.starts_with("inputs-") && a < known_output) end = a + 1;
    if (!name.starts_with("outputs-")) continue;
    // Its number counts the outputs before it, which may have been renamed.
    for (std::size_t first = end.value_or(first_input + 1); first < a; ++first) {
      if (name == text("outputs-", a - first + 1)) return std::min(first, known_output);
    }
    return std::min(a, known_output);
  }
  return end;
}

Layout wekinator_classes(const std::vector<Attribute>& attributes, std::string_view config,
                         Notes& notes) {
  const std::vector<std::size_t> outputs = class_outputs(attributes);
  const std::size_t label = outputs.front();
  if (outputs.size() > 1)
    notes.push_back(
        text("of several class outputs, the first was read: ", excerpt(attributes[label].name)));
  const std::optional<std::size_t> end = end_of_inputs(attributes, config, label);
  if (!end) {
    notes.push_back(text("without the project's inputConfig.xml, all ", label - first_input,
                         " columns before the class were taken as inputs"));
  }
  Layout layout{.label = label, .zero_is_no_class = true};
  for (std::size_t a = first_input; a < end.value_or(label); ++a) layout.features.push_back(a);
  return layout;
}

Layout wekinator_regression(const std::vector<Attribute>& attributes, std::string_view config,
                            std::size_t outputs, Notes& notes) {
  const std::vector<std::size_t> classes = class_outputs(attributes);
  const std::size_t known_output = classes.empty() ? attributes.size() - 1 : classes.front();
  if (outputs >= attributes.size() - first_input)
    fail_without_inputs(attributes.size() - first_input, outputs);
  const std::optional<std::size_t> end =
      outputs > 0 ? attributes.size() - outputs : end_of_inputs(attributes, config, known_output);
  if (!end) fail_without_outputs("read it in its project's folder, where inputConfig.xml tells");
  Layout layout{.take = training_round};
  std::vector<std::string> left_out;
  for (std::size_t a = first_input; a < attributes.size(); ++a) {
    if (attributes[a].type == Attribute::Type::nominal) {
      left_out.push_back(excerpt(attributes[a].name));
    } else {
      layout.features.push_back(a);
      if (a >= *end) ++layout.outputs;
    }
  }
  if (layout.outputs == 0) fail_labels_for_regression();
  if (!left_out.empty())
    notes.push_back("left out, as class outputs are for [discern]: " + listed(left_out));
  return layout;
}

// Strings and dates, and numbers that are IDs or times.
bool is_left_out(const Attribute& attribute) {
  const ColumnName kind = kind_of_name(attribute.name);
  return attribute.type == Attribute::Type::other || kind == ColumnName::id ||
         kind == ColumnName::time || kind == ColumnName::file;
}

// The attribute that is named for it, or else the last, if that lists classes.
std::optional<std::size_t> label_attribute(const std::vector<Attribute>& attributes) {
  for (std::size_t a = attributes.size(); a-- > 0;) {
    if (names_the_label(attributes[a].name) && attributes[a].type != Attribute::Type::numeric)
      return a;
  }
  for (std::size_t a = attributes.size(); a-- > 0;) {
    if (attributes[a].type == Attribute::Type::nominal) return a;
    if (!is_left_out(attributes[a])) break;
  }
  return std::nullopt;
}

// All but the label. Adds the names of those that describe nothing to `left_out`.
std::vector<std::size_t> feature_attributes(const std::vector<Attribute>& attributes,
                                            std::optional<std::size_t> label,
                                            std::vector<std::string>& left_out) {
  std::vector<std::size_t> features;
  for (std::size_t a = 0; a < attributes.size(); ++a) {
    const Attribute& attribute = attributes[a];
    if (a == label) continue;
    if (is_left_out(attribute)) {
      left_out.push_back(excerpt(attribute.name));
    } else if (attribute.choices.size() == 2 || lists_numbers(attribute)) {
      features.push_back(a);
    } else {
      fail("the attribute ", excerpt(attribute.name),
           " is neither numeric nor of two values, so it cannot be a feature");
    }
  }
  return features;
}

}  // namespace

bool lists_numbers(const Attribute& attribute) {
  return std::ranges::all_of(
      attribute.choices, [](const std::string& choice) { return number_in(choice).has_value(); });
}

bool has_classes(const std::vector<Attribute>& attributes) {
  return is_wekinator(attributes) ? !class_outputs(attributes).empty()
                                  : label_attribute(attributes).has_value();
}

Layout classification_layout(const std::vector<Attribute>& attributes, std::string_view config,
                             bool is_labelled, Notes& notes) {
  if (is_labelled && has_classes(attributes)) fail_as_labelled();
  if (is_wekinator(attributes)) {
    if (!has_classes(attributes)) fail_regression_data();
    return wekinator_classes(attributes, config, notes);
  }
  Layout layout{.label = label_attribute(attributes)};
  if (!layout.label && !is_labelled) {
    fail("the last attribute is not a list of classes, so this is regression data, for ",
         "[discern.regress], or has no labels; name the list of classes 'class', or add ",
         "'as LABEL' to give all rows one label");
  }
  std::vector<std::string> left_out;
  layout.features = feature_attributes(attributes, layout.label, left_out);
  if (!left_out.empty()) notes.push_back(left_out_note(left_out));
  return layout;
}

Layout regression_layout(const std::vector<Attribute>& attributes, std::string_view config,
                         std::size_t outputs, Notes& notes) {
  if (is_wekinator(attributes)) return wekinator_regression(attributes, config, outputs, notes);
  if (has_classes(attributes)) fail_labels_for_regression();
  std::vector<std::string> left_out;
  Layout layout{.features = feature_attributes(attributes, {}, left_out), .outputs = outputs};
  if (outputs == 0) {
    // Weka calls the attribute to be predicted the class, even if it is numeric.
    const auto is_input = [&](std::size_t a) {
      return !names_an_output(attributes[a].name) && !names_the_label(attributes[a].name);
    };
    const auto first_output =
        std::stable_partition(layout.features.begin(), layout.features.end(), is_input);
    layout.outputs = static_cast<std::size_t>(layout.features.end() - first_output);
    if (layout.outputs == 0) fail_without_outputs("start the name of each output with 'out:'");
  }
  if (layout.outputs >= layout.features.size())
    fail_without_inputs(layout.features.size(), layout.outputs);
  if (!left_out.empty()) notes.push_back(left_out_note(left_out, true));
  return layout;
}

}  // namespace discern::arff
