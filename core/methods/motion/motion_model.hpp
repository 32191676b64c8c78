#pragma once

#include "core/data/dataset.hpp"
#include "core/methods/motion/namer.hpp"
#include "core/methods/motion/spotter.hpp"
#include "core/methods/trained_model.hpp"
#include "core/signal/motion/channel_map.hpp"

namespace discern {

// All that [discern.motion] learns.
struct MotionModel final : Analysis {
  MotionModel(ChannelMap map, float its_frame_ms, bool its_counts_frames)
      : channels(std::move(map)), frame_ms(its_frame_ms), counts_frames(its_counts_frames) {}

  ChannelMap channels;
  float frame_ms;  // the spacing of frames whose timing is not known
  // No take has a timing, so the stream's own cannot be compared with it, and frames are counted.
  bool counts_frames;
  std::optional<Namer> namer;
  std::shared_ptr<const SpottingModel> spotting;  // made only for `mode spot` or `follow`
  std::vector<ClassKey> spotting_keys;  // of its classes, which may be newer than the namer's

  // With its timing, and through the channel map.
  [[nodiscard]] Movement movement_of(const Recording& recording) const;
};

// A recording with a time for each frame.
Movement timed(const Recording& recording, float frame_ms);

}  // namespace discern
