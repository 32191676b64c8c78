#include <utf8/checked.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/import/imports.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

struct Attribute {
  enum class Type { numeric, nominal, other };

  std::string name;
  Type type;
  std::string implied;                    // what a sparse row means by leaving it out
  std::vector<std::string> choices = {};  // of a nominal one
};

struct ArffValue {
  std::string text;
  bool missing;
};

// `escape` is what follows a backslash. Returns how much of it belongs to the escape.
std::size_t append_escaped(std::string& word, std::string_view escape) {
  std::uint16_t code = 0;
  if (escape.size() >= 5 && escape[0] == 'u' &&
      std::from_chars(escape.data() + 1, escape.data() + 5, code, 16).ptr == escape.data() + 5) {
    if (code >= 0xD800 && code <= 0xDFFF) fail("write characters beyond \\uFFFF as UTF-8");
    utf8::append(code, std::back_inserter(word));
    return 5;
  }
  const std::size_t control = std::string_view("tnr").find(escape[0]);
  word += control == std::string_view::npos ? escape[0] : "\t\n\r"[control];
  return 1;
}

// One name or value, which may be quoted, and the comma after it.
ArffValue take_value(std::string_view& rest) {
  rest = trimmed(rest);
  ArffValue value{};
  if (rest.starts_with('\'') || rest.starts_with('"')) {
    std::size_t i = 1;
    for (; i < rest.size() && rest[i] != rest[0]; ++i) {
      if (rest[i] == '\\' && i + 1 < rest.size()) {
        i += append_escaped(value.text, rest.substr(i + 1));
      } else {
        value.text += rest[i];
      }
    }
    if (i >= rest.size()) fail("a quote is not closed");
    rest.remove_prefix(i + 1);
  } else {
    value.text = rest.substr(0, rest.find_first_of(" \t,{}%"));
    value.missing = value.text == "?";
    rest.remove_prefix(value.text.size());
  }
  rest = trimmed(rest);
  if (rest.starts_with(',')) rest = trimmed(rest.substr(1));
  return value;
}

Attribute attribute_in(std::string_view rest) {
  std::string name = take_value(rest).text;
  if (rest.starts_with('{')) {
    rest.remove_prefix(1);
    std::vector<std::string> choices;
    do {
      choices.push_back(take_value(rest).text);
    } while (!rest.empty() && rest.find_first_of("{}%") != 0 && choices.size() <= limits::classes);
    return {std::move(name), Attribute::Type::nominal, choices.front(), choices};
  }
  const std::string type = lower_case(take_value(rest).text);
  if (type == "relational") fail("relational attributes cannot be features");
  const bool numeric = type == "numeric" || type == "real" || type == "integer";
  return {std::move(name), numeric ? Attribute::Type::numeric : Attribute::Type::other, "0"};
}

// A weight in braces may follow the values. It is not used.
void read_values(std::string_view rest, const std::vector<Attribute>& attributes,
                 std::vector<ArffValue>& values) {
  values.clear();
  if (rest.starts_with('{')) {
    for (const Attribute& attribute : attributes) values.push_back({attribute.implied, false});
    for (rest = trimmed(rest.substr(1)); !rest.starts_with('}');) {
      const std::size_t index = count_in(take_value(rest).text);
      if (index >= values.size()) fail("there is no attribute ", index);
      values[index] = take_value(rest);
    }
    return;
  }
  while (!rest.empty() && rest.find_first_of("{}%") != 0 && values.size() <= attributes.size()) {
    values.push_back(take_value(rest));
  }
  if (values.size() != attributes.size())
    fail("expected ", attributes.size(), " values in the row");
}

bool lists_numbers(const Attribute& attribute) {
  return std::ranges::all_of(
      attribute.choices, [](const std::string& choice) { return number_in(choice).has_value(); });
}

// Of two words, the first is 0 and the second 1.
Real feature_of(const Attribute& attribute, const std::string& value) {
  if (attribute.choices.size() != 2 || lists_numbers(attribute)) return feature_in(value);
  if (value != attribute.choices[0] && value != attribute.choices[1])
    fail(excerpt(value), " is not a value of ", excerpt(attribute.name));
  return value == attribute.choices[0] ? 0 : 1;
}

struct ArffLayout {
  std::vector<std::size_t> features;
  std::optional<std::size_t> label;
  bool zero_is_no_class = false;
};

std::vector<std::size_t> nominal_from(const std::vector<Attribute>& attributes, std::size_t first) {
  std::vector<std::size_t> found;
  for (std::size_t a = first; a < attributes.size(); ++a) {
    if (attributes[a].type == Attribute::Type::nominal) found.push_back(a);
  }
  if (found.empty())
    fail("no attribute lists classes, so this is regression data or has no labels");
  return found;
}

// The file does not say where the inputs end. The project's configuration does, and so do the
// default names.
ArffLayout wekinator_layout(const std::vector<Attribute>& attributes, std::string_view config,
                            Notes& notes) {
  constexpr std::size_t first = 3;
  const std::vector<std::size_t> outputs = nominal_from(attributes, first);
  const std::size_t label = outputs[0];
  if (outputs.size() > 1)
    notes.push_back(
        text("of several class outputs, the first was read: ", excerpt(attributes[label].name)));

  const auto inputs_up_to = [label](std::size_t end) {
    ArffLayout layout{{}, label, true};
    for (std::size_t a = first; a < end; ++a) layout.features.push_back(a);
    return layout;
  };
  constexpr std::string_view tag = "<numInputs>";
  if (const std::size_t at = config.find(tag); at != std::string_view::npos) {
    config.remove_prefix(at + tag.size());
    const std::size_t inputs = count_in(trimmed(config.substr(0, config.find('<'))));
    if (inputs > label - first) fail("inputConfig.xml counts more inputs than this file has");
    return inputs_up_to(first + inputs);
  }
  const auto named = [&](std::size_t a, const char* start) {
    return attributes[a].name.starts_with(start);
  };
  std::size_t end = first;
  while (end < label && !named(end, "outputs-") &&
         (!named(first, "inputs-") || named(end, "inputs-")))
    ++end;
  if (!named(first, "inputs-") && !named(end, "outputs-")) {
    notes.push_back(text("without the project's inputConfig.xml, all ", end - first,
                         " columns before the class were taken as inputs"));
  }
  return inputs_up_to(end);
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

ArffLayout layout_of(const std::vector<Attribute>& attributes, std::string_view config,
                     Notes& notes, bool is_labelled) {
  if (attributes.size() > 3 && attributes[0].name == "ID" &&
      attributes[2].name == "Training round") {
    if (is_labelled) fail_as_labelled();
    return wekinator_layout(attributes, config, notes);
  }
  ArffLayout layout{{}, label_attribute(attributes)};
  if (layout.label && is_labelled) fail_as_labelled();
  if (!layout.label && !is_labelled) {
    fail(
        "the last attribute is not a list of classes, so this is regression data or has no labels; "
        "name the list of classes 'class', or add 'as LABEL' to give all rows one label");
  }
  std::vector<std::string> left_out;
  for (std::size_t a = 0; a < attributes.size(); ++a) {
    const Attribute& attribute = attributes[a];
    if (a == layout.label) continue;
    if (is_left_out(attribute)) {
      left_out.push_back(excerpt(attribute.name));
    } else if (attribute.choices.size() == 2 || lists_numbers(attribute)) {
      layout.features.push_back(a);
    } else {
      fail("the attribute ", excerpt(attribute.name),
           " is neither numeric nor of two values, so it cannot be a feature");
    }
  }
  if (!left_out.empty()) notes.push_back(left_out_note(left_out));
  return layout;
}

class ArffReader {
 public:
  explicit ArffReader(std::string_view bytes) : bytes_(bytes), rest_(bytes) {}

  Table read(std::string_view input_config, Notes& notes, const GivenLabel& as) {
    naming_the_line([this] { read_header(); });
    const ArffLayout layout = layout_of(attributes_, input_config, notes, as.has_value());
    naming_the_line([&] {
      while (next_line()) read_row(layout, as);
    });
    if (classless_ > 0) notes.push_back(text("skipped ", classless_, " rows without a class"));
    if (incomplete_ > 0)
      notes.push_back(text("skipped ", incomplete_, " rows with a missing feature"));
    FeatureNames names;
    for (const std::size_t a : layout.features) names.push_back(name_in(attributes_[a].name));
    table_.set_names(std::move(names));
    return std::move(table_);
  }

  bool next_line() {
    do {
      if (rest_.empty()) return false;
      line_ = take_line(rest_);
    } while (line_.empty() || line_.starts_with('%'));
    return true;
  }
  [[nodiscard]] std::string_view line() const { return line_; }

 private:
  template <class Read>
  void naming_the_line(Read read) {
    try {
      read();
    } catch (const Error& error) {
      fail("line ", line_of(bytes_, line_), ": ", error.what());
    }
  }

  void read_header() {
    while (next_line()) {
      std::string_view rest = line_;
      const std::string_view keyword = take_word(rest);
      if (spells(keyword, "@data")) return;
      if (spells(keyword, "@attribute")) {
        attributes_.push_back(attribute_in(rest));
      } else if (!spells(keyword, "@relation")) {
        fail("expected @attribute or @data, not ", excerpt(keyword));
      }
      if (attributes_.size() > 2 * limits::features) limits::check(0, attributes_.size(), 0);
    }
    fail("@data is missing");
  }

  void read_row(const ArffLayout& layout, const GivenLabel& as) {
    // A short sparse row can stand for thousands of values, even if it is then skipped.
    if ((cells_ += attributes_.size()) > 4 * limits::numbers)
      limits::check(limits::examples, limits::features, 0);
    read_values(line_, attributes_, values_);
    const ArffValue* label = layout.label ? &values_[*layout.label] : nullptr;
    if (label != nullptr && (label->missing || (layout.zero_is_no_class && label->text == "0"))) {
      ++classless_;
      return;
    }
    features_.clear();
    for (const std::size_t a : layout.features) {
      if (values_[a].missing) {
        ++incomplete_;
        return;
      }
      features_.push_back(feature_of(attributes_[a], values_[a].text));
    }
    table_.add(label != nullptr ? label_in(label->text, false) : as.value(), features_);
  }

  std::string_view bytes_;
  std::string_view rest_;
  std::string_view line_ = bytes_;
  std::vector<Attribute> attributes_;
  std::vector<ArffValue> values_;
  std::vector<Real> features_;
  Table table_;
  std::size_t cells_ = 0;
  std::size_t classless_ = 0;
  std::size_t incomplete_ = 0;
};

}  // namespace

bool is_arff(std::string_view bytes) {
  ArffReader reader(bytes);
  return reader.next_line() && spells(reader.line().substr(0, 9), "@relation");
}

Table parse_arff(std::string_view bytes, std::string_view input_config, Notes& notes,
                 const GivenLabel& as) {
  return ArffReader(bytes).read(input_config, notes, as);
}

}  // namespace discern
