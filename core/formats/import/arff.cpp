
#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/import/imports.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

struct Attribute {
  enum class Type { numeric, nominal, other };

  std::string name;
  Type type;
  std::string implied;  // what a sparse row means by leaving it out
};

struct ArffValue {
  std::string text;
  bool missing;
};

// One name or value, which may be quoted, and the comma after it.
ArffValue take_value(std::string_view& rest) {
  rest = trimmed(rest);
  ArffValue value{};
  if (rest.starts_with('\'') || rest.starts_with('"')) {
    std::size_t i = 1;
    for (; i < rest.size() && rest[i] != rest[0]; ++i) {
      if (rest[i] == '\\' && i + 1 < rest.size()) ++i;
      value.text += rest[i];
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
    return {std::move(name), Attribute::Type::nominal, take_value(rest).text};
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

// The features are the attributes from `first` up to `end`, but for the label.
struct ArffLayout {
  std::size_t first;
  std::size_t end;
  std::size_t label;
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

  constexpr std::string_view tag = "<numInputs>";
  if (const std::size_t at = config.find(tag); at != std::string_view::npos) {
    config.remove_prefix(at + tag.size());
    const std::size_t inputs = count_in(trimmed(config.substr(0, config.find('<'))));
    if (inputs > label - first) fail("inputConfig.xml counts more inputs than this file has");
    return {first, first + inputs, label, true};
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
  return {first, end, label, true};
}

ArffLayout layout_of(const std::vector<Attribute>& attributes, std::string_view config,
                     Notes& notes) {
  const bool wekinator =
      attributes.size() > 3 && attributes[0].name == "ID" && attributes[2].name == "Training round";
  const ArffLayout layout =
      wekinator ? wekinator_layout(attributes, config, notes)
                : ArffLayout{0, attributes.size(), nominal_from(attributes, 0).back()};
  const bool is_named = spells(attributes[layout.label].name, "class") ||
                        spells(attributes[layout.label].name, "label");
  if (!wekinator && !is_named && layout.label + 1 < attributes.size()) {
    fail("the last attribute is not a list of classes, so this is regression data; if ",
         excerpt(attributes[layout.label].name), " holds the classes, name it 'class'");
  }
  for (std::size_t a = layout.first; a < layout.end; ++a) {
    if (a != layout.label && attributes[a].type != Attribute::Type::numeric) {
      fail("the attribute ", excerpt(attributes[a].name),
           " is not numeric, so it cannot be a feature");
    }
  }
  return layout;
}

class ArffReader {
 public:
  explicit ArffReader(std::string_view bytes) : bytes_(bytes), rest_(bytes) {}

  Table read(std::string_view input_config, Notes& notes) {
    naming_the_line([this] { read_header(); });
    const ArffLayout layout = layout_of(attributes_, input_config, notes);
    naming_the_line([&] {
      while (next_line()) read_row(layout);
    });
    if (classless_ > 0) notes.push_back(text("skipped ", classless_, " rows without a class"));
    if (incomplete_ > 0)
      notes.push_back(text("skipped ", incomplete_, " rows with a missing feature"));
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

  void read_row(const ArffLayout& layout) {
    // A short sparse row can stand for thousands of values, even if it is then skipped.
    if ((cells_ += attributes_.size()) > 4 * limits::numbers)
      limits::check(limits::examples, limits::features, 0);
    read_values(line_, attributes_, values_);
    const ArffValue& label = values_[layout.label];
    if (label.missing || (layout.zero_is_no_class && label.text == "0")) {
      ++classless_;
      return;
    }
    features_.clear();
    for (std::size_t a = layout.first; a < layout.end; ++a) {
      if (values_[a].missing) {
        ++incomplete_;
        return;
      }
      if (a != layout.label) features_.push_back(feature_in(values_[a].text));
    }
    table_.add(label_in(label.text, false), features_);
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

Table parse_arff(std::string_view bytes, std::string_view input_config, Notes& notes) {
  return ArffReader(bytes).read(input_config, notes);
}

}  // namespace discern
