// Sounds in files.
#pragma once

#include "core/base/stop.hpp"
#include "core/formats/document.hpp"
#include "core/signal/sound/sound_cutter.hpp"

namespace discern {

// A lesson of our own, or a table whose inputs are sounds. An Error starts with the file's name.
Document read_sound_document(const FileRequest& request, const SoundCutting& cutting,
                             const Stop& stop);

}  // namespace discern
