#include "core/methods/motion/motion_model.hpp"

namespace discern {

Movement timed(const Recording& recording, float frame_ms) {
  Movement movement{recording.frames, recording.times_ms};
  const float spacing = recording.rate > 0 ? 1000 / recording.rate : frame_ms;
  while (movement.times_ms.size() < movement.frames.rows()) {
    movement.times_ms.push_back(spacing * static_cast<float>(movement.times_ms.size()));
  }
  return movement;
}

Movement MotionModel::movement_of(const Recording& recording) const {
  Movement movement = timed(recording, frame_ms);
  for (std::size_t i = 0; counts_frames && i < movement.times_ms.size(); ++i) {
    movement.times_ms[i] = frame_ms * static_cast<float>(i);
  }
  Grid<float> mapped(movement.frames.rows(), channels.outputs());
  for (std::size_t i = 0; i < mapped.rows(); ++i) {
    channels.apply(movement.frames.row(i), i > 0 ? mapped.row(i - 1) : std::span<float>(),
                   mapped.row(i));
  }
  movement.frames = std::move(mapped);
  return movement;
}

}  // namespace discern
