// One file of WAV, AIFF or FLAC.
#pragma once

#include <filesystem>
#include <istream>
#include <string_view>
#include <vector>

#include "core/base/stop.hpp"

namespace discern {

struct MonoSound {
  std::vector<float> samples;
  double rate = 0;
};

// By its first bytes.
bool is_sound_file(std::string_view bytes);
bool is_named_as_sound(const std::filesystem::path& path);

// For the readers of lists and movements: each throws an Error if it is given sound.
void refuse_sound_file(std::string_view bytes);
void refuse_sound_folder(const std::filesystem::path& path);

// The mean of the channels or, if they cancel, the loudest; at 48 kHz if the file's rate is higher.
// Throws an Error if the file is empty, cut off, damaged, silent or too long.
MonoSound decode_sound(std::istream& file, const Stop& stop);

}  // namespace discern
