#include "core/formats/native/stored_recording.hpp"

#include <cstring>

#include "core/formats/native/lesson_json.hpp"

namespace discern {

Json recording_json(const Recording& recording) {
  return {{"kind", recording.kind == Recording::Kind::sound ? "sound" : "movement"},
          {"frames", pack(recording.frames)},
          {"times_ms", pack(recording.times_ms)},
          {"rate", recording.rate}};
}

RecordingPtr recording_in(const Json& json) {
  const Json& kind = json.at("kind");
  if (kind != "sound" && kind != "movement") fail("a recording is of an unknown kind");
  return seal({kind == "sound" ? Recording::Kind::sound : Recording::Kind::movement,
               unpack_grid<float>(json.at("frames")), unpack<float>(json.at("times_ms")),
               json.at("rate").get<float>()});
}

// The number of bytes, then the same tree as CBOR.
void append_recording_bytes(const Recording& recording, std::string& bytes) {
  std::string tree;
  Json::to_cbor(recording_json(recording), tree);
  const auto size = static_cast<std::uint32_t>(tree.size());
  bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(tree);
}

RecordingPtr take_recording(std::string_view& bytes) {
  std::uint32_t size = 0;
  std::memcpy(&size, bytes.data(), std::min(bytes.size(), sizeof size));
  if (bytes.size() < sizeof size || bytes.size() - sizeof size < size)
    fail("a recording is cut short");
  const std::string_view tree = bytes.substr(sizeof size, size);
  bytes.remove_prefix(sizeof size + size);
  return recording_in(parse_checked_json(tree, Json::input_format_t::cbor));
}

}  // namespace discern
