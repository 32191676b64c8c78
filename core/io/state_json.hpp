#pragma once

#include "core/io/json.hpp"
#include "core/io/state.hpp"

namespace discern {

// Parses any JSON. If it is ours, its version and counts are checked as soon as they are read.
Json parse_checked_json(std::string_view bytes, Json::input_format_t format);

bool is_state(const Json& json);
State state_from_json(const Json& json);

}  // namespace discern
