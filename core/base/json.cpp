#include "core/base/json.hpp"

#include <fast_float/fast_float.h>
#include <utf8/core.h>

#include <cstdlib>

#include "core/base/limits.hpp"
#include "core/base/real.hpp"

namespace discern {
namespace {

// Enough for the largest training set twice over, as SP-Tools stores it, and little enough that no
// file can exhaust the memory.
constexpr std::size_t most_numbers = 2 * limits::numbers + 3 * limits::examples;
constexpr std::size_t longest_array = 2 * limits::examples;
constexpr std::size_t most_nodes = 3 * limits::examples + 100'000;
constexpr const char* too_deep = "the JSON is nested too deep; the limit is 64";

// Builds the tree, packing each array that holds numbers alone.
class TreeReader : public nlohmann::json_sax<Json> {
 public:
  explicit TreeReader(const MemberHook& hook) : hook_(hook) {}
  Json take() { return std::move(root_); }

  bool null() override { return put(nullptr); }
  bool boolean(bool value) override { return put(value); }
  bool number_integer(number_integer_t value) override {
    return put_number(static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return put_number(static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t& digits) override {
    // Rounding to a double first would be off by a bit for a rare single.
    Real own = 0;
    const char* end = digits.data() + digits.size();
    const bool is_feature = in_numbers() && !digits.empty() &&
                            fast_float::from_chars(digits.data(), end, own).ptr == end;
    return put_number(is_feature ? own : value);
  }
  bool string(string_t& value) override { return put(checked(value)); }
  bool binary(binary_t& value) override { return put(std::move(value)); }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool key(string_t& name) override {
    open_.back().key = checked(name);
    return true;
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& failure) override {
    const std::string_view what = failure.what();
    const std::size_t start = what.find(']') + 2;
    fail("this is not valid JSON: ",
         what.substr(start, what.find("; last read") - start).substr(0, 200));
  }

 private:
  struct Open {
    Json value;
    std::string key;
  };

  // The library checks the strings of JSON, but not those of CBOR.
  static string_t checked(string_t& words) {
    if (!utf8::is_valid(words.begin(), words.end())) fail("a string is not UTF-8");
    return std::move(words);
  }

  [[nodiscard]] bool in_numbers() const {
    return !open_.empty() && open_.back().value.is_array() && open_.back().value.empty();
  }

  bool put_number(double value) {
    if (!in_numbers()) return put(value);
    if (++number_count_ > most_numbers) limits::check(limits::examples, limits::features, 0);
    if (numbers_.size() == longest_array)
      fail("an array is too long; the limit is 1000000 examples of ", limits::features,
           " features");
    numbers_.push_back(value);
    return true;
  }

  // The open array turns out to hold more than numbers.
  void spill_numbers() {
    count_nodes(numbers_.size());
    for (const double number : numbers_) open_.back().value.push_back(number);
    numbers_.clear();
  }

  void count_nodes(std::size_t more) {
    if ((node_count_ += more) > most_nodes) limits::check(limits::examples + 1, 0, 0);
  }

  bool put(Json value) {
    spill_numbers();
    count_nodes(1);
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Open& top = open_.back(); top.value.is_array()) {
      top.value.push_back(std::move(value));
    } else {
      if (open_.size() == 1) hook_(top.key, value);
      top.value[top.key] = std::move(value);
    }
    return true;
  }

  bool open(Json container) {
    if (open_.size() == limits::json_depth) fail(too_deep);
    spill_numbers();
    open_.push_back({std::move(container), {}});
    return true;
  }

  bool close() {
    Json value = numbers_.empty() ? std::move(open_.back().value) : pack(numbers_);
    numbers_.clear();
    open_.pop_back();
    return put(std::move(value));
  }

  const MemberHook& hook_;
  Json root_;
  std::vector<Open> open_;
  std::vector<double> numbers_;  // of the innermost open array
  std::size_t number_count_ = 0;
  std::size_t node_count_ = 0;
};

// The library recurses on CBOR's nested tags and string pieces, and tells the reader of neither.
class ShallowInput : public decltype(nlohmann::detail::input_adapter(std::string_view())) {
 public:
  explicit ShallowInput(std::string_view bytes)
      : iterator_input_adapter(bytes.begin(), bytes.end()) {}

  auto get_character() {
    if (std::abs(stack_position() - start_) > most_stack_bytes) fail(too_deep);
    return iterator_input_adapter::get_character();
  }

 private:
  static constexpr std::intptr_t most_stack_bytes = 200'000;

  static std::intptr_t stack_position() {
    return reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
  }

  std::intptr_t start_ = stack_position();
};

}  // namespace

Json parse_json(std::string_view bytes, Json::input_format_t format, const MemberHook& hook) {
  TreeReader reader(hook);
  if (format == Json::input_format_t::json) {
    Json::sax_parse(bytes, &reader);
  } else {
    // Json::sax_parse() has no way to let CBOR's tags through.
    nlohmann::detail::binary_reader<Json, ShallowInput, TreeReader>(ShallowInput(bytes), format)
        .sax_parse(format, &reader, true, Json::cbor_tag_handler_t::store);
  }
  return reader.take();
}

std::size_t count_of(const Json& value, std::size_t most) {
  const auto number = value.get<double>();
  if (!(number >= 0 && number <= static_cast<double>(most) && number == std::floor(number))) {
    fail("expected a whole number up to ", most, ", not ", number);
  }
  return static_cast<std::size_t>(number);
}

}  // namespace discern
