#pragma once

#include <string>
#include <string_view>

namespace discern {

// On one line.
std::string to_base64(std::string_view bytes);
// Skips characters that are not of the alphabet.
std::string from_base64(std::string_view code);

}  // namespace discern
