// A recording in a lesson's JSON, and in a patch's rows of bytes.
#pragma once

#include "core/base/json.hpp"
#include "core/data/recording.hpp"

namespace discern {

Json recording_json(const Recording& recording);
// Throws an Error if it is damaged.
RecordingPtr recording_in(const Json& json);

// Takes one off the front, as recording_bytes() made it.
RecordingPtr take_recording(std::string_view& bytes);

}  // namespace discern
