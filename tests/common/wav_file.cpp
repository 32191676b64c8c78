#include "tests/common/wav_file.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

namespace discern::testing {
namespace {

std::string little_endian(std::uint64_t number, unsigned size) {
  std::string bytes;
  for (unsigned i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::string riff_chunk(const char* name, const std::string& contents) {
  return name + little_endian(contents.size(), 4) + contents + std::string(contents.size() % 2, 0);
}

std::uint64_t wav_sample(float sample, const WavFormat& format) {
  if (format.is_float) {
    return format.bits == 32 ? std::bit_cast<std::uint32_t>(sample)
                             : std::bit_cast<std::uint64_t>(double{sample});
  }
  const long long whole = std::llround(std::ldexp(sample, static_cast<int>(format.bits) - 1));
  return static_cast<std::uint64_t>(whole + (format.bits == 8 ? 128 : 0));
}

}  // namespace

std::string wav_file(const std::vector<std::vector<float>>& channels, const WavFormat& format) {
  std::string data;
  for (std::size_t frame = 0; frame < channels[0].size(); ++frame) {
    for (const std::vector<float>& channel : channels)
      data += little_endian(wav_sample(channel[frame], format), format.bits / 8);
  }
  const std::size_t frame_bytes = channels.size() * format.bits / 8;
  const std::string header = little_endian(format.is_float ? 3 : 1, 2) +
                             little_endian(channels.size(), 2) + little_endian(format.rate, 4) +
                             little_endian(format.rate * frame_bytes, 4) +
                             little_endian(frame_bytes, 2) + little_endian(format.bits, 2);
  const std::string extra = format.has_extra_chunks ? riff_chunk("JUNK", "seven!!") : "";
  return riff_chunk("RIFF", "WAVE" + extra + riff_chunk("fmt ", header) + extra +
                                riff_chunk("data", data) + extra);
}

}  // namespace discern::testing
