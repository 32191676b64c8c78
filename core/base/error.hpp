#pragma once

#include <array>
#include <charconv>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace discern {

// A mistake in what the user gave us. Its text says what came and what was expected.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Appends words and numbers. A number takes the shortest form that reads back exactly, in any
// locale.
template <class... Parts>
void append_text(std::string& joined, const Parts&... parts) {
  const auto append = [&joined]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
      std::array<char, 32> digits{};
      joined.append(digits.data(), std::to_chars(digits.data(), digits.data() + 32, part).ptr);
    } else {
      joined += part;
    }
  };
  (append(parts), ...);
}

template <class... Parts>
std::string text(const Parts&... parts) {
  std::string joined;
  append_text(joined, parts...);
  return joined;
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(text(parts...));
}

// What to tell the user about any exception.
inline const char* describe(const std::exception& failure) {
  return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ? "out of memory"
                                                                  : failure.what();
}

}  // namespace discern
