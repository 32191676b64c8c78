#include "core/formats/native/stored_recording.hpp"

#include <bit>
#include <cstring>

#include "core/formats/native/lesson_json.hpp"
#include "core/signal/sound/sound_cutter.hpp"

namespace discern {

namespace {

// The value of a sample's lowest bit, if the sample has so many bytes and spans -1 to 1.
float pcm_step(std::size_t sample_bytes) { return sample_bytes == 2 ? 0x1p-15F : 0x1p-23F; }

// Little-endian whole numbers; nothing unless they give back each sample to the bit.
std::optional<std::vector<std::int8_t>> to_pcm(std::span<const float> samples,
                                               std::size_t sample_bytes) {
  const float step = pcm_step(sample_bytes);
  const float scale = 1 / step;
  std::vector<std::int8_t> bytes(samples.size() * sample_bytes + sizeof(std::int32_t));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!(samples[i] >= -1 && samples[i] < 1)) return std::nullopt;
    const auto whole = static_cast<std::int32_t>(samples[i] * scale);
    if (std::bit_cast<std::uint32_t>(static_cast<float>(whole) * step) !=
        std::bit_cast<std::uint32_t>(samples[i])) {
      return std::nullopt;
    }
    std::memcpy(&bytes[i * sample_bytes], &whole, sizeof whole);  // the next overwrites its top
  }
  bytes.resize(samples.size() * sample_bytes);
  return bytes;
}

std::vector<float> from_pcm(std::span<const std::int8_t> bytes, std::size_t sample_bytes) {
  if (bytes.size() % sample_bytes != 0) fail("a recording is cut short");
  const float step = pcm_step(sample_bytes);
  std::vector<float> samples(bytes.size() / sample_bytes);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::span sample = bytes.subspan(i * sample_bytes, sample_bytes);
    std::int32_t whole = sample.back();  // NOLINT(bugprone-signed-char-misuse): it has the sign
    for (std::size_t lower = sample_bytes - 1; lower-- > 0;)
      whole = whole * 256 + static_cast<std::uint8_t>(sample[lower]);
    samples[i] = static_cast<float>(whole) * step;
  }
  return samples;
}

constexpr std::array<std::pair<const char*, std::size_t>, 2> pcm_forms{
    {{"pcm16", 2}, {"pcm24", 3}}};

// In the narrowest form that is exact.
Json sound_json(const Recording& sound) {
  Json json{{"kind", "sound"}, {"rate", sound.rate}};
  for (const auto& [name, sample_bytes] : pcm_forms) {
    if (const auto bytes = to_pcm(sound.frames.values, sample_bytes)) {
      json[name] = pack(*bytes);
      return json;
    }
  }
  json["samples"] = pack(sound.frames.values);
  return json;
}

std::vector<float> samples_in(const Json& sound) {
  for (const auto& [name, sample_bytes] : pcm_forms) {
    if (sound.contains(name)) return from_pcm(unpack<std::int8_t>(sound[name]), sample_bytes);
  }
  return unpack<float>(sound.at("samples"));
}

}  // namespace

Json recording_json(const Recording& recording) {
  if (recording.kind == Recording::Kind::sound) return sound_json(recording);
  return {{"kind", "movement"},
          {"frames", pack(recording.frames)},
          {"times_ms", pack(recording.times_ms)},
          {"rate", recording.rate}};
}

RecordingPtr recording_in(const Json& json) {
  const Json& kind = json.at("kind");
  const auto rate = json.at("rate").get<float>();
  if (kind == "sound") {
    if (!(rate >= 1)) fail("a sound has no sample rate");
    return seal(sound_recording(samples_in(json), rate));
  }
  if (kind != "movement") fail("a recording is of an unknown kind");
  return seal({Recording::Kind::movement, unpack_grid<float>(json.at("frames")),
               unpack<float>(json.at("times_ms")), rate});
}

// The number of bytes, then the same tree as CBOR.
std::string recording_bytes(const Recording& recording) {
  std::string tree;
  Json::to_cbor(recording_json(recording), tree);
  const auto size = static_cast<std::uint32_t>(tree.size());
  return tree.insert(0, reinterpret_cast<const char*>(&size), sizeof size);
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
