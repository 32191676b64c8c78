// JSON trees whose arrays of numbers are packed, so that millions of them stay small and quick.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <span>

#include "core/base/error.hpp"
#include "core/base/grid.hpp"

namespace discern {

using Json = nlohmann::json;

// Told of each member of the top object as soon as it is whole, so that it can refuse early.
using MemberHook = std::function<void(const std::string& key, const Json& value)>;

// Parses JSON, or its binary form CBOR, within limits on depth and size. Throws an Error.
Json parse_json(std::string_view bytes, Json::input_format_t format, const MemberHook& hook);

// JSON text, with each packed array as a string such as "f32:" and base64.
std::string json_text(Json tree);

// T is float, double, or a whole number that fits an int32.
template <class T>
Json pack(std::span<const T> numbers);
// From a plain or a packed array. Throws an Error if it is neither, or if a number does not fit T.
template <class T>
std::vector<T> unpack(const Json& array);

template <class T>
Json pack(const std::vector<T>& numbers) {
  return pack(std::span<const T>(numbers));
}

template <class T>
Json pack(const Grid<T>& grid) {
  return {{"columns", grid.columns}, {"values", pack(grid.values)}};
}

// Throws an Error unless it is a whole number up to `most`.
std::size_t count_of(const Json& value, std::size_t most);

template <class T>
Grid<T> unpack_grid(const Json& object) {
  Grid<T> grid(0, count_of(object.at("columns"), 1'000'000));
  grid.values = unpack<T>(object.at("values"));
  if (grid.rows() * grid.columns != grid.values.size()) fail("a matrix has a broken row");
  return grid;
}

// Turns the library's exceptions about missing or mistyped members into an Error.
template <class Read>
auto with_json_errors(Read read) {
  try {
    return read();
  } catch (const Json::exception& failure) {
    const std::string_view what = failure.what();
    fail("the JSON is not as expected: ", what.substr(what.find(']') + 2));
  }
}

}  // namespace discern
