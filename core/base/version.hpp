#pragma once

namespace discern {

inline constexpr const char* version = "0.1.0";

}  // namespace discern
