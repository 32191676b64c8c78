// Arrays of numbers as bytes: in a tree, and as base64 in its text.
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/base/base64.hpp"
#include "core/base/json.hpp"

namespace discern {
namespace {

static_assert(std::endian::native == std::endian::little, "packed arrays are little-endian");

// The tags that RFC 8746 gives to little-endian arrays in CBOR.
enum class Packing : std::uint8_t { i8 = 72, i32 = 78, f32 = 85, f64 = 86 };

constexpr std::array<std::pair<Packing, std::string_view>, 4> packing_names{
    {{Packing::i8, "i8:"}, {Packing::i32, "i32:"}, {Packing::f32, "f32:"}, {Packing::f64, "f64:"}}};

template <class Stored, class T>
Json pack_as(std::span<const T> numbers, Packing packing) {
  std::vector<std::uint8_t> bytes(numbers.size() * sizeof(Stored));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto stored = static_cast<Stored>(numbers[i]);  // NOLINT(bugprone-signed-char-misuse)
    std::memcpy(&bytes[i * sizeof(Stored)], &stored, sizeof(Stored));
  }
  return Json::binary(std::move(bytes), static_cast<std::uint8_t>(packing));
}

template <class Stored, class T>
std::vector<T> unpack_as(std::string_view bytes) {
  if (bytes.size() % sizeof(Stored) != 0) fail("an array of numbers is cut short");
  std::vector<T> numbers(bytes.size() / sizeof(Stored));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Stored stored{};
    std::memcpy(&stored, &bytes[i * sizeof(Stored)], sizeof(Stored));
    if constexpr (std::is_integral_v<T>) {
      const auto exact = static_cast<double>(stored);
      if (!(exact >= std::numeric_limits<T>::min() && exact <= std::numeric_limits<T>::max() &&
            exact == std::floor(exact))) {
        fail(exact, " is out of range");
      }
    }
    numbers[i] = static_cast<T>(stored);  // NOLINT(bugprone-signed-char-misuse): it is a number
  }
  return numbers;
}

template <class T>
std::vector<T> unpack_bytes(std::string_view bytes, std::uint64_t packing) {
  if (packing == static_cast<std::uint8_t>(Packing::i8)) return unpack_as<std::int8_t, T>(bytes);
  if (packing == static_cast<std::uint8_t>(Packing::i32)) return unpack_as<std::int32_t, T>(bytes);
  if (packing == static_cast<std::uint8_t>(Packing::f32)) return unpack_as<float, T>(bytes);
  if (packing == static_cast<std::uint8_t>(Packing::f64)) return unpack_as<double, T>(bytes);
  fail("an array of numbers is of an unknown kind");
}

std::string_view bytes_of(const Json::binary_t& binary) {
  return {reinterpret_cast<const char*>(binary.data()), binary.size()};
}

void spell_out_arrays(Json& tree) {
  if (tree.is_structured()) {
    for (Json& child : tree) spell_out_arrays(child);
  }
  for (const auto& [packing, name] : packing_names) {
    if (tree.is_binary() && tree.get_binary().subtype() == static_cast<std::uint8_t>(packing)) {
      tree = text(name, to_base64(bytes_of(tree.get_binary())));
    }
  }
}

}  // namespace

std::string json_text(Json tree) {
  spell_out_arrays(tree);
  return tree.dump();
}

template <class T>
Json pack(std::span<const T> numbers) {
  if constexpr (std::is_same_v<T, double>) return pack_as<double>(numbers, Packing::f64);
  if constexpr (std::is_same_v<T, float>) return pack_as<float>(numbers, Packing::f32);
  if constexpr (sizeof(T) == 1) return pack_as<std::int8_t>(numbers, Packing::i8);
  return pack_as<std::int32_t>(numbers, Packing::i32);
}

template <class T>
std::vector<T> unpack(const Json& array) {
  if (array.is_binary())
    return unpack_bytes<T>(bytes_of(array.get_binary()), array.get_binary().subtype());
  if (array.is_array() && array.empty()) return {};
  for (const auto& [packing, name] : packing_names) {
    if (!array.is_string()) break;
    if (const std::string_view code = array.get_ref<const std::string&>(); code.starts_with(name)) {
      return unpack_bytes<T>(from_base64(code.substr(name.size())),
                             static_cast<std::uint8_t>(packing));
    }
  }
  fail("expected an array of numbers");
}

#define DISCERN_PACKS(T)                  \
  template Json pack(std::span<const T>); \
  template std::vector<T> unpack(const Json&);  // NOLINT(bugprone-macro-parentheses)
DISCERN_PACKS(double)
DISCERN_PACKS(float)
DISCERN_PACKS(std::int8_t)
DISCERN_PACKS(std::uint8_t)
DISCERN_PACKS(std::int32_t)
DISCERN_PACKS(std::uint32_t)

}  // namespace discern
