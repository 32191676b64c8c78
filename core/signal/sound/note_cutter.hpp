#pragma once

#include <optional>

#include "core/signal/sound/sound_cut.hpp"
#include "core/signal/sound/sound_levels.hpp"

namespace discern {

// Finds where held sounds begin and end, by their level above the room's.
class NoteCutter {
 public:
  // Each of these two returns a note that has ended. `threshold` is the least power of one.
  std::optional<SoundCut> on_frame(const SoundLevels& levels, float threshold) noexcept;
  std::optional<SoundCut> finish(const SoundLevels& levels) noexcept;

  // A note that is held counts from here on, and one that is dying away does not count.
  void begin_take(const SoundLevels& levels) noexcept;

 private:
  struct Note {
    std::int64_t onset = 0;
    std::int64_t last_heard = 0;
    float peak = 0;
    float trough = 0;  // since the peak
    bool is_wanted = true;
    bool is_later_part = false;
  };

  void open(const SoundLevels& levels, float power);
  std::optional<SoundCut> close(const SoundLevels& levels, Note note, std::int64_t end);

  std::optional<Note> open_;
  float room_ = loudest_room_power;
  float previous_peak_ = 0;  // it fades
};

}  // namespace discern
