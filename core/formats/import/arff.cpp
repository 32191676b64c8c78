#include <utf8/checked.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "core/base/limits.hpp"
#include "core/formats/cell.hpp"
#include "core/formats/column_names.hpp"
#include "core/formats/import/arff_layout.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

using arff::Attribute;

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

// Of two words, the first is 0 and the second 1.
Real feature_of(const Attribute& attribute, const std::string& value) {
  if (attribute.choices.size() != 2 || lists_numbers(attribute)) return feature_in(value);
  if (value != attribute.choices[0] && value != attribute.choices[1])
    fail(excerpt(value), " is not a value of ", excerpt(attribute.name));
  return value == attribute.choices[0] ? 0 : 1;
}

class ArffReader {
 public:
  explicit ArffReader(std::string_view bytes) : bytes_(bytes), rest_(bytes) {}

  const std::vector<Attribute>& read_attributes() {
    naming_the_line([this] { read_header(); });
    return attributes_;
  }

  Table read_rows(const arff::Layout& layout, const GivenLabel& as, Notes& notes) {
    naming_the_line([&] {
      while (next_line()) read_row(layout, as);
    });
    if (classless_ > 0) notes.push_back(text("skipped ", classless_, " rows without a class"));
    const char* const missing = layout.outputs > 0 ? "input or output" : "feature";
    if (incomplete_ > 0)
      notes.push_back(text("skipped ", incomplete_, " rows with a missing ", missing));
    if (layout.outputs > 0 && table_.size() == 0 && incomplete_ > 0) {
      fail("an example needs all inputs and outputs, but every row lacks one, such as ",
           excerpt(attributes_[last_missing_].name));
    }
    FeatureNames names;
    for (const std::size_t a : layout.features) {
      const std::string& name = attributes_[a].name;
      const bool is_output = names.size() + layout.outputs >= layout.features.size();
      names.push_back(is_output ? output_name_in(name) : name_in(name));
    }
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

  void read_row(const arff::Layout& layout, const GivenLabel& as) {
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
        last_missing_ = a;
        return;
      }
      features_.push_back(feature_of(attributes_[a], values_[a].text));
    }
    const bool continues_take = layout.take && values_[*layout.take].text == take_;
    if (layout.take) take_ = values_[*layout.take].text;
    table_.add(label != nullptr ? label_in(label->text, false) : as.value(), features_,
               continues_take);
  }

  std::string_view bytes_;
  std::string_view rest_;
  std::string_view line_ = bytes_;
  std::vector<Attribute> attributes_;
  std::vector<ArffValue> values_;
  std::vector<Real> features_;
  Table table_;
  std::string take_;
  std::size_t cells_ = 0;
  std::size_t classless_ = 0;
  std::size_t incomplete_ = 0;
  std::size_t last_missing_ = 0;
};

}  // namespace

bool is_arff(std::string_view bytes) {
  ArffReader reader(bytes);
  return reader.next_line() && spells(reader.line().substr(0, 9), "@relation");
}

Table parse_arff(std::string_view bytes, std::string_view input_config, Notes& notes,
                 const GivenLabel& as) {
  ArffReader reader(bytes);
  const arff::Layout layout =
      arff::classification_layout(reader.read_attributes(), input_config, as.has_value(), notes);
  return reader.read_rows(layout, as, notes);
}

bool is_arff_regression(std::string_view bytes) {
  if (!is_arff(bytes)) return false;
  try {
    ArffReader reader(bytes);
    const std::vector<Attribute>& attributes = reader.read_attributes();
    return attributes.size() > 1 && !arff::has_classes(attributes);
  } catch (const Error&) {
    return false;
  }
}

Table parse_arff_regression(std::string_view bytes, std::string_view input_config,
                            std::size_t outputs, Notes& notes) {
  ArffReader reader(bytes);
  const arff::Layout layout =
      arff::regression_layout(reader.read_attributes(), input_config, outputs, notes);
  return with_outputs(reader.read_rows(layout, target_label, notes), layout.outputs);
}

}  // namespace discern
