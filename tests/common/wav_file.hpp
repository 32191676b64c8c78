#pragma once

#include <string>
#include <vector>

namespace discern::testing {

struct WavFormat {
  unsigned rate = 44100;
  unsigned bits = 16;
  bool is_float = false;
  bool has_extra_chunks = false;  // of odd size, before the format and on both sides of the sound
};

// The bytes of a WAV file, from channels of one length.
std::string wav_file(const std::vector<std::vector<float>>& channels, const WavFormat& format = {});

}  // namespace discern::testing
