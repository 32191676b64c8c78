#pragma once

#include "core/base/json.hpp"
#include "core/formats/native/lesson.hpp"

namespace discern {

// Parses any JSON. If it is ours, its version and counts are checked as soon as they are read.
Json parse_checked_json(std::string_view bytes, Json::input_format_t format);

bool is_lesson(const Json& json);
Lesson lesson_from_json(const Json& json, std::string_view rows = {});

}  // namespace discern
