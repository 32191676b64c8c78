#pragma once

namespace discern {

inline constexpr const char* version = "0.2.0";

}  // namespace discern
